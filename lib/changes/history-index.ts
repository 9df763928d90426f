import { sql, type RawBuilder } from "kysely";
import type { Edit } from "@/lib/policy/edits";
import { entryKey, type Json, type Pair } from "@/lib/policy/rules";
import { agentsTouchedBy } from "@/lib/policy/touched-agents";
import { inChunks, inShortTransactions, type Write } from "@/lib/store/short-transactions";
import type { Db } from "@/lib/store/store";
import { readValue, writeValue } from "@/lib/store/values";
import { isPlacement } from "@/lib/visibility/edits";

const INDEXED_UP_TO = "history_indexed";
const EDITS_READ_AT_ONCE = 5000;
const ROWS_AT_ONCE = 1000;

/** What an entry can be looked up by. */
export const SUBJECTS = {
  agent: (id: string): string => `agent ${id}`,
  addedPair: (pair: Json): string => `pair ${entryKey("allow", pair)}`,
  policies: "policies",
};

/** `placed` is the agent that the edit names or places, if it is such an edit. Whoever sees that agent sees the edit. */
type IndexRow = [subject: string, change_id: number, placed: string];

function rowsOf(edit: Edit, id: number): IndexRow[] {
  const subjects = agentsTouchedBy([edit]).map(SUBJECTS.agent);
  if (edit.type === "policies") subjects.push(SUBJECTS.policies);
  if (edit.type === "pair" && edit.list === "allow" && edit.after) subjects.push(SUBJECTS.addedPair(edit.entry));
  return subjects.map((subject) => [subject, id, isPlacement(edit) ? edit.id : ""]);
}

/**
 * Indexes the entries that are not yet. It is apart from their recording, so that a large one does not hold the
 * database for long, and the same code serves after a crash or an upgrade. Any process may run it at any time.
 */
export async function indexHistory(db: Db): Promise<void> {
  for (let entries = await unindexed(db); entries.length > 0; entries = await unindexed(db)) {
    const rows = entries.flatMap(({ id, edits }) => (JSON.parse(edits) as Edit[]).flatMap((edit) => rowsOf(edit, id)));
    const inserts = inChunks(rows, ROWS_AT_ONCE).map(
      (some): Write =>
        (locked) =>
          sql`insert or ignore into change_subjects
            select value ->> 0, value ->> 1, value ->> 2 from json_each(${JSON.stringify(some)})`.execute(locked),
    );
    // A slower process may set this back, which only repeats some work.
    const mark: Write = (locked) => writeValue(locked, INDEXED_UP_TO, String(entries.at(-1)!.id));
    await inShortTransactions(db, [...inserts, mark]);
  }
}

async function unindexed(db: Db): Promise<{ id: number; edits: string }[]> {
  const later = db
    .selectFrom("changes")
    .where("id", ">", Number((await readValue(db, INDEXED_UP_TO)) ?? 0))
    .orderBy("id");
  let edits = 0;
  const sizes = await later.select(["id", "edit_count"]).limit(ROWS_AT_ONCE).execute();
  const last = sizes.find(({ edit_count }) => (edits += edit_count) >= EDITS_READ_AT_ONCE) ?? sizes.at(-1);
  return last ? later.select(["id", "edits"]).where("id", "<=", last.id).execute() : [];
}

function listOf(values: readonly string[]): RawBuilder<string> {
  return sql`(select value from json_each(${JSON.stringify(values)}))`;
}

type Search = {
  subjects: readonly string[];
  /** Only through edits that name or place one of these agents. */
  placing?: readonly string[];
  below?: number;
  /** An entry with many edits counts for several, so fewer may come. Only none at all means that there are no more. */
  limit: number;
};

/** The ids of the entries about any of some subjects, newest first. */
export async function findEntries(
  db: Db,
  { subjects, placing, below = Number.MAX_SAFE_INTEGER, limit }: Search,
): Promise<number[]> {
  await indexHistory(db);
  let found = db
    .selectFrom("change_subjects")
    .select("change_id")
    .where("subject", "in", subjects.length === 1 ? subjects : listOf(subjects))
    .where("change_id", "<", below);
  if (placing) found = found.where(sql`+placed`, "in", listOf(placing));
  const rows = await found.orderBy("change_id", "desc").limit(limit).execute();
  return [...new Set(rows.map(({ change_id }) => change_id))];
}

/** Those of some pairs that a change has added since a time. */
export async function pairsAddedSince(db: Db, pairs: readonly Pair[], since: string): Promise<Pair[]> {
  await indexHistory(db);
  const rows = await db
    .selectFrom("change_subjects")
    .innerJoin("changes", "changes.id", "change_id")
    .select("subject")
    .distinct()
    .where("subject", "in", listOf(pairs.map(SUBJECTS.addedPair)))
    .where("at", ">=", since)
    .execute();
  const added = new Set(rows.map(({ subject }) => subject));
  return pairs.filter((pair) => added.has(SUBJECTS.addedPair(pair)));
}
