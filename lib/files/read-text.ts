import { lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@/lib/common/limits";
import { isRefusal } from "@/lib/common/refusal";
import { fileRefusals } from "./refusals";
import { errorCode, systemCause } from "./system-error";

// The BOM stays in the text so that a save can put it back.
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of a file under `dir`, or null if there is none. Refuses one that is too large or not UTF-8. */
export function readText(dir: string, file: string): string | null {
  const path = join(dir, file);
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // Taking a link to a lost file for no file would put the defaults in force, and let a save replace the link.
    if (!stats && lstatSync(path, { throwIfNoEntry: false }))
      throw fileRefusals.file_unreadable({ file, cause: "it links to a file that is not there" });
    if (!stats) return null;
    // Reading a named pipe would hang the process.
    if (!stats.isFile()) throw fileRefusals.file_unreadable({ file, cause: "it is not a regular file" });
    if (stats.size > LIMITS.fileBytes) throw fileRefusals.file_too_large({ file });
    return utf8.decode(readFileSync(path));
  } catch (error) {
    if (isRefusal(error)) throw error;
    if (errorCode(error) === "ENOENT") return null;
    if (errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA") throw fileRefusals.file_encoding({ file });
    throw fileRefusals.file_unreadable({ file, cause: systemCause(error) });
  }
}
