import { setImmediate as breathe } from "node:timers/promises";
import * as z from "zod";
import { findEntries, SUBJECTS } from "@/lib/changes/history-index";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import type { Edit } from "@/lib/policy/edits";
import { agentsTouchedBy } from "@/lib/policy/touched-agents";
import { rowId } from "@/lib/store/row-id";
import { inChunks } from "@/lib/store/short-transactions";
import type { Db } from "@/lib/store/store";
import { editsVisibleTo } from "@/lib/visibility";
import { visibleIds } from "@/lib/visibility/agents";
import { showEntry, undoneAmong, type HistoryEntry, type StoredEntry } from "./entries";

const EDITS_LISTED = 5;
/** Few, since one entry can run to megabytes. */
const READ_AT_ONCE = 10;
const INDEX_ROWS_AT_ONCE = 500;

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
  const snapshot = home.snapshot();
  const visible = editsVisibleTo(actor, snapshot);
  const team = visible.seesAll ? undefined : visibleIds(actor, snapshot).list();
  const idsBelow = (below: number): Promise<number[]> => {
    if (!agent && !team) return newestIds(db, below, limit + 1);
    const subjects = (agent ? [agent].filter(visible.sees) : team!).map(SUBJECTS.agent);
    return findEntries(db, { subjects, placing: team, below, limit: INDEX_ROWS_AT_ONCE });
  };

  const found: HistoryEntry[] = [];
  for await (const stored of entriesFrom(db, idsBelow, before)) {
    const entry = showEntry(stored, visible);
    const edits = agent ? entry?.edits.filter((edit) => agentsTouchedBy([edit]).includes(agent)) : entry?.edits;
    if (entry && edits && (!agent || edits.length > 0)) found.push({ ...entry, edits: firstOf(edits) });
    if (found.length > limit) break;
  }

  const items = found.slice(0, limit);
  const undone = await undoneAmong(
    db,
    items.map(({ id }) => id),
  );
  return {
    items: items.map((entry) => ({ ...entry, undone_by: undone.get(entry.id) ?? null })),
    next: found.length > limit ? items.at(-1)!.id : null,
  };
}

async function newestIds(db: Db, below: number, limit: number): Promise<number[]> {
  const newest = db.selectFrom("changes").select("id").where("id", "<", below).orderBy("id", "desc").limit(limit);
  return (await newest.execute()).map(({ id }) => id);
}

async function* entriesFrom(
  db: Db,
  idsBelow: (below: number) => Promise<number[]>,
  before: number,
): AsyncGenerator<StoredEntry> {
  for (let ids = await idsBelow(before); ids.length > 0; ids = await idsBelow(ids.at(-1)!))
    for (const some of inChunks(ids, READ_AT_ONCE)) {
      yield* await db.selectFrom("changes").selectAll().where("id", "in", some).orderBy("id", "desc").execute();
      await breathe();
    }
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
