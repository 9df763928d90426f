// Every page, route, tool and command on a year-old home, against a new home with the same org. VERBOSE=1 lists them all.
import { deepStrictEqual } from "node:assert";
import { rmSync } from "node:fs";
import { call } from "@/lib/core/operation";
import { listTasks, listWork } from "@/lib/operations";
import { Store } from "@/lib/store/store";
import { workVisibleTo } from "@/lib/visibility";
import { adminContext, managerOf } from "@/tests/support/context";
import { elapsedMs, round } from "./measure";
import { WHOLE_LOG } from "./tour/reads";
import { OTHER, REPORT, TOP } from "./tour/scene";
import { tour } from "./tour/tour";
import { newHome, yearOldHome, yearOldHomeToUpgrade } from "./year-old-home";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const CLOSEST_SHOWN = process.env.VERBOSE ? Infinity : 10;

async function using<Result>(dir: string, work: (dir: string) => Promise<Result>): Promise<Result> {
  return work(dir).finally(() => rmSync(dir, { recursive: true, force: true }));
}

/** Compares the lists' counts and first pages with a reading of every row. */
async function checkLists(dir: string): Promise<void> {
  const admin = adminContext(dir);
  for (const context of [admin, ...[TOP, REPORT, OTHER].map((id) => ({ ...admin, actor: managerOf(id) }))]) {
    const { items, tasks } = workVisibleTo(context);
    for (const [table, reply, rule] of [
      ["work", await call(listWork, context, {}), items],
      ["tasks", await call(listTasks, context, {}), tasks],
    ] as const) {
      const rows = admin.instance.db.selectFrom(table).where(rule.toSql());
      const { n } = await rows.select(({ fn }) => fn.countAll().as("n")).executeTakeFirstOrThrow();
      const newest = await rows.select("id").orderBy("seq", "desc").limit(50).execute();
      const counted = Object.values(reply.counts).reduce((sum, count) => sum + count);
      deepStrictEqual([counted, reply.items.map(({ id }) => id)], [n, newest.map(({ id }) => id)]);
    }
  }
  admin.instance.close();
}

const young = await using(newHome(), (dir) => tour(dir, ROUNDS));
const old = await using(yearOldHome(), async (dir) => {
  const result = await tour(dir, ROUNDS);
  await checkLists(dir);
  return result;
});

const rows = [...old.times].map(([what, ms]) => {
  const before = young.times.get(what)!;
  const isExcepted = WHOLE_LOG.includes(what.replace(/ as .*/, ""));
  return { what, ms, before, isExcepted, share: ms / Math.max(2 * before, before + 50) };
});
const judged = rows.filter(({ isExcepted }) => !isExcepted).sort((a, b) => b.share - a.share);
const missed = judged.filter(({ share }) => share > 1).length;

console.log("| What | New home | Year-old home | At most twice, or under 50 ms more |\n| --- | --- | --- | --- |");
for (const row of [...judged.slice(0, missed + CLOSEST_SHOWN), ...rows.filter(({ isExcepted }) => isExcepted)]) {
  const verdict = row.isExcepted ? "excepted" : row.share > 1 ? "missed" : "met";
  console.log(`| ${row.what} | ${round(row.before)} ms | ${round(row.ms)} ms | ${verdict} |`);
}
console.log(`\n${judged.length - missed} of ${judged.length} meet the goal: ${missed === 0 ? "met" : "missed"}.`);

const upgrade = await using(yearOldHomeToUpgrade(), (dir) => elapsedMs(() => new Store(dir).close()));
console.log(`Upgrading the year-old database from version 5 takes ${round(upgrade / 1000)} s.`);
