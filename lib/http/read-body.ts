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
  try {
    for await (const chunk of body ?? []) {
      if ((length += chunk.length) > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw httpRefusals.request_incomplete();
  }
  if (length > limit) throw tooLarge();
  // Next may end the stream of a dropped request as if it were whole.
  if (length < Number(declaredLength)) throw httpRefusals.request_incomplete();
  return Buffer.concat(chunks);
}

/** A request's JSON object; an empty one if it has no body. */
export async function readJson(
  body: Body,
  declaredLength: string | null | undefined,
): Promise<Record<string, unknown>> {
  return jsonObjectIn(await readBytes(body, declaredLength, LIMITS.requestBytes));
}

export function jsonObjectIn(bytes: Uint8Array): Record<string, unknown> {
  const value = bytes.length > 0 ? parseJson(bytes) : {};
  if (typeof value !== "object" || value === null || Array.isArray(value)) throw httpRefusals.invalid_json();
  requireShallow(value);
  return value as Record<string, unknown>;
}

/** Undefined if it is not JSON. The parser's own message would quote the bytes, which may hold a password. */
export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(utf8.decode(bytes));
  } catch {
    return undefined;
  }
}

/** JSON parses at any depth, but whatever walks it afterwards would run out of stack. */
export function requireShallow(value: unknown, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > LIMITS.jsonDepth) throw httpRefusals.request_too_deep({ levels: LIMITS.jsonDepth });
  for (const inner of Object.values(value)) requireShallow(inner, depth + 1);
}
