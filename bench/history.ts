// npx tsx bench/history.ts [reads|locks]: what a long history costs, and how long a large change holds the database.
import { strict as assert } from "node:assert";
import Papa from "papaparse";
import { catchUp } from "@/lib/changes/catch-up";
import type { Actor } from "@/lib/core/actor";
import { call, type Context, type Operation, type Reply } from "@/lib/core/operation";
import { updateAgents } from "@/lib/operations/agents";
import { reviewPairs } from "@/lib/operations/delegation";
import { listPolicyVersions } from "@/lib/operations/grants";
import { getHistoryEntry, listHistory, undoChange } from "@/lib/operations/history";
import { importCsv } from "@/lib/operations/import";
import type { Edit } from "@/lib/policy/edits";
import type { Pair } from "@/lib/policy/rules";
import { inChunks } from "@/lib/store/short-transactions";
import { adminContext, managerOf } from "../tests/support/context";
import { generateOrg } from "../tests/support/org";
import { elapsedMs, race, report, round, withHome } from "./measure";

const [AGENTS, ENTRIES, ROWS] = [1000, 50_000, 10_000];
/** It is in no past entry, which makes its own history the costliest to find. */
const QUIET = `agent-${AGENTS - 1}`;
const YEAR_MS = 365 * 86_400_000;

function asAdmin(size: number, work: (context: Context) => Promise<void>): Promise<void> {
  return withHome(size, "balanced", async (dir) => {
    const context = adminContext(dir);
    await catchUp(context.instance);
    await work(context).finally(() => context.instance.close());
  });
}

function run<Op extends Operation>(
  target: Op,
  context: Context,
  input = {},
  actor = context.actor,
): Promise<Reply<Op>> {
  return call(target, { ...context, actor }, input) as Promise<Reply<Op>>;
}

function pastEdit(index: number, pairs: readonly Pair[]): Edit {
  const id = `agent-${1 + (index % (AGENTS - 2))}`;
  if (index % 5 === 1) return { type: "status", id, before: "active", after: "paused" };
  if (index % 5 === 2)
    return { type: "pair", list: "allow", entry: pairs[index % pairs.length]!, before: false, after: true };
  return { type: "field", id, field: "reports_to", before: "agent-0", after: "agent-1" };
}

async function addPast({ instance }: Context): Promise<void> {
  const pairs = instance.home.snapshot().rules.allow.filter((pair) => !pair.includes(QUIET));
  const rows = Array.from({ length: ENTRIES }, (_, index) => ({
    uid: `past-${index}`,
    at: new Date(Date.now() - YEAR_MS * (1 - index / ENTRIES)).toISOString(),
    actor: "admin",
    role: "admin",
    via: "api",
    conflicts: "[]",
    edit_count: 1,
    ...(index % 10 === 9 ? { action: "undo", undoes: index + 1 } : { action: "outside_edit", undoes: null }),
    edits: JSON.stringify([pastEdit(index, pairs)]),
  }));
  for (const some of inChunks(rows, 1000)) await instance.db.insertInto("changes").values(some).execute();
  console.error(`Indexed ${ENTRIES} entries in ${round(await elapsedMs(() => catchUp(instance)))} ms.`);
}

async function compareReads(fresh: Context, old: Context): Promise<void> {
  for (const context of [fresh, old]) await run(updateAgents, context, { ids: [QUIET], department: "alone" });
  await addPast(old);
  const list =
    (input: object, actor: Actor | undefined, holds: (ids: number[]) => boolean) => async (context: Context) =>
      assert(holds((await run(listHistory, context, input, actor)).items.map(({ id }) => id)));
  const [any, onlyFirst] = [(ids: number[]) => ids.length > 0, (ids: number[]) => ids.join() === "1"];
  const cases: Record<string, (context: Context) => Promise<unknown>> = {
    "The history": list({}, undefined, any),
    "The history of a quiet agent": list({ agent: QUIET }, undefined, onlyFirst),
    "The history, as the top manager": list({}, managerOf("agent-0"), any),
    "The history, as a manager of nobody": list({}, managerOf(QUIET), any),
    "The history of a quiet agent, as a manager": list({ agent: QUIET }, managerOf("agent-0"), onlyFirst),
    "The history of a busy agent, as a manager of nobody": list({ agent: "agent-0" }, managerOf(QUIET), () => true),
    "The oldest entry": async (context) => assert.equal((await run(getHistoryEntry, context, { id: 1 })).edit_count, 1),
    "Undo the oldest entry, and undo that": async (context) => {
      const { change_id } = await run(undoChange, context, { id: 1 });
      assert((await run(undoChange, context, { id: change_id })).change_id);
    },
    "The policies' versions": async (context) => assert.equal((await run(listPolicyVersions, context)).items.length, 0),
    "The pair review": (context) => run(reviewPairs, context),
  };
  for (const [name, read] of Object.entries(cases)) {
    const { ours, theirs } = await race(9, { ours: () => read(old), theirs: () => read(fresh) });
    const verdict = ours <= 2 * theirs || ours < theirs + 50 ? "met" : "missed";
    const times = `${round(ours)} ms | a new home: ${round(theirs)} ms | ${round(ours / theirs)}×`;
    console.log(`| ${name}, 50,000 entries | ${times} | ≤ 2× or +50 ms, ${verdict} |`);
  }
}

/** Times each transaction from inside, so that waiting for the lock is not counted. */
async function reportLongestHold<Result>(
  what: string,
  { instance }: Context,
  change: () => Promise<Result>,
): Promise<Result> {
  const { db } = instance;
  const begin = db.transaction.bind(db);
  let longest = 0;
  db.transaction = () => {
    const builder = begin();
    const execute = builder.execute.bind(builder);
    builder.execute = async (work) => {
      let start = Infinity;
      const result = await execute((locked) => ((start = performance.now()), work(locked)));
      longest = Math.max(longest, performance.now() - start);
      return result;
    };
    return builder;
  };
  const start = performance.now();
  const result = await change().finally(() => (db.transaction = begin));
  const whole = `${round((performance.now() - start) / 1000)} s in all`;
  report(`Longest hold of the database: ${what} (${whole})`, {
    ours: longest,
    theirs: 200,
    against: "limit",
    atMostTimes: 1,
  });
  return result;
}

async function measureLocks(context: Context): Promise<void> {
  const { home, db } = context.instance;
  const { agents } = generateOrg(ROWS);
  const file = Buffer.from(Papa.unparse(agents, { columns: ["id", "display_name", "reports_to", "department"] }));
  const imported = await reportLongestHold("import 10,000 rows", context, () => run(importCsv, context, { file }));
  assert.equal(home.snapshot().ids().length, ROWS);

  const ids = agents.slice(ROWS / 2).map(({ id }) => id);
  const moved = await reportLongestHold("move 5,000 agents", context, () =>
    run(updateAgents, context, { ids, department: "moved" }),
  );
  assert.equal(home.snapshot().requireOrg().membersOf("moved").length, ids.length);
  await run(undoChange, context, { id: moved.change_id });

  await reportLongestHold("undo the import", context, () => run(undoChange, context, { id: imported.change_id }));
  assert.equal((await db.selectFrom("removed_agents").select("id").execute()).length, ROWS);
}

const part = process.argv[2];
if (part !== "locks") await asAdmin(AGENTS, (fresh) => asAdmin(AGENTS, (old) => compareReads(fresh, old)));
if (part !== "reads") await asAdmin(0, measureLocks);
