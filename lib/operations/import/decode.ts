import * as z from "zod";
import { LIMITS } from "@/lib/common/limits";
import type { Refusal } from "@/lib/common/refusal";

const utf8 = new TextDecoder("utf-8", { fatal: true });

export const fileBytes = z.instanceof(Uint8Array).refine(({ length }) => length <= LIMITS.fileBytes, "over 16 MiB");

/** An uploaded file's text, without its BOM. */
export function decode(bytes: Uint8Array, notUtf8: () => Refusal): string {
  // Zero bytes are valid UTF-8, but only UTF-16 and binary files have them.
  if (bytes.includes(0)) throw notUtf8();
  try {
    return utf8.decode(bytes);
  } catch {
    throw notUtf8();
  }
}
