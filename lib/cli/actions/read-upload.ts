import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { LIMITS } from "@/lib/common/limits";
import { fileRefusals } from "@/lib/files/refusals";
import { systemCause } from "@/lib/files/system-error";

/** Stops one byte past the limit, since a pipe has no size to ask for. */
export async function readUpload(file: string): Promise<Buffer> {
  const bytes = await buffer(createReadStream(file, { end: LIMITS.fileBytes })).catch((error: unknown) => {
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  });
  if (bytes.length > LIMITS.fileBytes) throw fileRefusals.file_too_large({ file });
  return bytes;
}
