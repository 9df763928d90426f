import { LIMITS } from "@/lib/common/limits";
import { httpRefusals } from "./refusals";

type Body = AsyncIterable<Uint8Array> | null;
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** A request's bytes. One that is too long is refused by its header, or else as soon as it passes the limit. */
export async function readBytes(body: Body, declaredLength: string | null | undefined, limit: number): Promise<Buffer> {
  const tooLarge = (): Error => httpRefusals.request_too_large({ mebibytes: limit / 2 ** 20 });
  if (Number(declaredLength) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of body ?? []) {
    if ((length += chunk.length) > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A request's JSON object; an empty one if it has no body. */
export async function readJson(
  body: Body,
  declaredLength: string | null | undefined,
): Promise<Record<string, unknown>> {
  const bytes = await readBytes(body, declaredLength, LIMITS.requestBytes);
  try {
    const value: unknown = bytes.length > 0 ? JSON.parse(utf8.decode(bytes)) : {};
    if (typeof value === "object" && value !== null && !Array.isArray(value)) return value as Record<string, unknown>;
  } catch {
    // Refused below. The parser's own message would quote the body, which may hold a password.
  }
  throw httpRefusals.invalid_json();
}
