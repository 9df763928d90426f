import { createHash } from "node:crypto";
import * as z from "zod";
import { accessRefusals } from "./refusals";

const PAGE_LIMIT = 1000;

export const pageRequest = z.object({ token: z.string().nullish(), limit: z.int().nonnegative().nullish() }).nullish();

/** Where a page starts. It names the last result and not a position, so a change in between skips and repeats nothing. */
export type Cursor = { after: string; limit: number; tokenAfter: (last: string) => string };

/** `search` is all that must stay the same from page to page. */
export function readCursor(page: z.output<typeof pageRequest>, search: unknown): Cursor {
  const fingerprint = createHash("sha256").update(JSON.stringify(search)).digest("hex").slice(0, 16);
  const wanted = Math.min(page?.limit ?? PAGE_LIMIT, PAGE_LIMIT);
  const from = (after: string, limit: number): Cursor => ({
    after,
    limit,
    tokenAfter: (last) => Buffer.from(`${fingerprint}:${limit}:${last}`).toString("base64url"),
  });
  if (!page?.token) return from("", wanted);

  const [, issuedFor, limit, after] = /^(\w+):(\d+):(.*)$/s.exec(Buffer.from(page.token, "base64url").toString()) ?? [];
  const limitHolds = typeof page.limit === "number" ? Number(limit) === wanted : Number(limit) <= PAGE_LIMIT;
  if (issuedFor !== fingerprint || !limitHolds) throw accessRefusals.invalid_page_token();
  return from(after!, Number(limit));
}
