import { createHash } from "node:crypto";

/** A short name for some content: equal content, equal revision. */
export function revisionOf(content: unknown): string {
  return createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 16);
}
