import * as z from "zod";
import { AuditReader, type Cursor } from "@/lib/audit/reader";
import type { AuditRow } from "@/lib/audit/row";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { describeLosses, type DescribedLoss } from "./losses";
import { auditQuery, filterFor } from "./query";

/** A search answers with what it has after this long, so that its caller can show progress, or give up. */
const ANSWER_WITHIN_MS = 200;

export type AuditItem = Omit<AuditRow, "time"> & { id: string; at: string };

export type AuditPage = {
  items: AuditItem[];
  /** The torn, foreign or enormous lines met on the way. */
  skipped: number;
  /** The `before` that goes on from here; null at the start of the logs. A page may be short, or empty, and have one. */
  next: string | null;
  /** The `after` that gives the rows added since. */
  latest: string;
  /** The share of the logs read so far, from 0 to 1. */
  progress: number;
  /** Rows that were logged and are gone, whatever the filters. Only on a first page. */
  losses?: DescribedLoss[];
};

const writeCursor = (cursor: Cursor): string => cursor.map(({ file, offset }) => `${file}.${offset}`).join("-");
const cursor = z
  .string()
  .regex(/^\d+\.\d+-\d+\.\d+$/, "Expected the `next` or `latest` of an earlier reply")
  .transform((text): Cursor => {
    const positions = text.split("-").map((position) => position.split(".").map(Number));
    return positions.map(([file, offset]) => ({ file: file!, offset: offset! }));
  });

export const listAudit = operation({
  route: "GET /api/audit",
  summary: "The rows of both audit logs, newest first",
  roles: OVERSEERS,
  input: auditQuery.extend({
    before: cursor.optional(),
    after: cursor.optional(),
    limit: z.coerce.number<number | string>().int().min(1).max(1000).default(100),
  }),
  async run({ instance, t }, { before, after, limit, ...query }): Promise<AuditPage> {
    const reader = new AuditReader(instance.dir, filterFor(instance, query), { from: before, floor: after });
    const page: AuditPage = { items: [], skipped: 0, next: null, latest: writeCursor(reader.end), progress: 1 };
    if (!before && !after) page.losses = describeLosses(instance.dir, t);
    const deadline = performance.now() + ANSWER_WITHIN_MS;
    for await (const { row, skipped, position } of reader.strides()) {
      if (skipped) page.skipped++;
      if (row) {
        const { time, ...shown } = row;
        page.items.push({ id: writeCursor([position]), at: new Date(time).toISOString(), ...shown });
      }
      if (page.items.length === limit || performance.now() > deadline)
        return { ...page, next: writeCursor(reader.cursor), progress: reader.progress };
    }
    return page;
  },
});
