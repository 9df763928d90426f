import { setImmediate as breathe } from "node:timers/promises";
import { sql } from "kysely";
import * as z from "zod";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import type { Edit } from "@/lib/policy/edits";
import { managerId } from "@/lib/policy/org";
import { readPair } from "@/lib/policy/rules";
import { rowId } from "@/lib/store/row-id";
import { editsVisibleTo } from "@/lib/visibility";
import { showEntry, undoneSince, type HistoryEntry } from "./entries";

const EDITS_LISTED = 5;
/** Few, since one entry can run to megabytes. */
const READ_AT_ONCE = 10;

const historyQuery = z.strictObject({
  agent: z.string().trim().optional(),
  /** The `next` of the page before. */
  before: rowId.optional(),
  limit: z.coerce.number<number | string>().int().min(1).max(200).default(50),
});

export type HistoryPage = {
  /** Each with the first of its `edit_count` edits. */
  items: HistoryEntry[];
  next: number | null;
};

async function readHistory(
  { instance: { db, home }, actor }: Context,
  { agent, before = Number.MAX_SAFE_INTEGER, limit }: z.output<typeof historyQuery>,
): Promise<HistoryPage> {
  const visible = editsVisibleTo(actor, home.snapshot());
  let newestFirst = db.selectFrom("changes").selectAll().orderBy("id", "desc").limit(READ_AT_ONCE);
  if (agent) newestFirst = newestFirst.where(sql<boolean>`instr(edits, ${agent}) > 0`);

  const found: HistoryEntry[] = [];
  for (let below: number | undefined = before; below !== undefined && found.length <= limit; await breathe()) {
    const batch = await newestFirst.where("id", "<", below).execute();
    for (const stored of batch) {
      const entry = found.length <= limit ? showEntry(stored, visible) : undefined;
      const edits = agent ? entry?.edits.filter((edit) => concerns(edit, agent)) : entry?.edits;
      if (entry && edits && (!agent || edits.length > 0)) found.push({ ...entry, edits: firstOf(edits) });
    }
    below = batch.at(READ_AT_ONCE - 1)?.id as number | undefined;
  }
  const items = found.slice(0, limit);
  const undone = await undoneSince(db, items.at(-1)?.id ?? before);
  return {
    items: items.map((entry) => ({ ...entry, undone_by: undone.get(entry.id) ?? null })),
    next: found.length > limit ? items.at(-1)!.id : null,
  };
}

/** An agent's history has its own edits, its pairs, and the reports that it gained or lost. */
function concerns(edit: Edit, agent: string): boolean {
  if (edit.type === "pair") return readPair(edit.entry)?.includes(agent) ?? false;
  if (!("id" in edit)) return false;
  if (edit.id === agent) return true;
  if (edit.type === "row") return [edit.before, edit.after].some((row) => row && managerId(row.reports_to) === agent);
  return (
    edit.type === "field" && edit.field === "reports_to" && [edit.before, edit.after].map(managerId).includes(agent)
  );
}

/** The policies' text can be long, so only the entry in full has it. */
function firstOf(edits: readonly Edit[]): Edit[] {
  return edits.slice(0, EDITS_LISTED).filter(({ type }) => type !== "policies");
}

export const listHistory = operation({
  route: "GET /api/history",
  summary: "The changes, newest first, each with its first edits",
  roles: PEOPLE,
  input: historyQuery,
  run: readHistory,
});
