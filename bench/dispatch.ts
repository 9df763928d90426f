// What dispatch costs: beside a bare loop that spawns the same runner, on a year-old home, and while work is held.
// usage: tsx bench/dispatch.ts [RUNS=500] [ROUNDS=3]
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import type { Context } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";
import { completeWork, takeFromInbox } from "@/lib/operations/work/inbox";
import type { Db } from "@/lib/store/store";
import { adminContext, agentActor } from "@/tests/support/context";
import { replaceIn, write } from "@/tests/support/home";
import { ORGATE_BIN } from "@/tests/support/processes";
import { elapsedMs, median, race, report, round } from "./measure";
import { newHome, yearOldHome } from "./year-old-home";

const [runs = 500, rounds = 3] = process.argv.slice(2).map(Number);
const [RUNNER, AT_ONCE, HELD, SCHEDULES] = ["/bin/true", 4, 100_000, 5000];

async function inHome<Result>(dir: string, work: (context: Context) => Promise<Result>): Promise<Result> {
  write(
    dir,
    FILES.settings,
    `runner = "bare"\nmax_concurrent_runs = ${AT_ONCE}\n[runners.bare]\ncommand = ["${RUNNER}"]\nsandbox = false\n`,
  );
  const context = adminContext(dir);
  try {
    return await work(context);
  } finally {
    context.instance.close();
    rmSync(dir, { recursive: true, force: true });
  }
}

async function whileDispatching<Result>(
  { instance }: Context,
  work: (pid: number) => Promise<Result>,
): Promise<Result> {
  const child = spawn(process.execPath, [ORGATE_BIN, "dispatch", "--home", instance.dir], { stdio: "inherit" });
  const exited = once(child, "exit");
  try {
    return await work(child.pid!);
  } finally {
    child.kill();
    await exited;
  }
}

const numbers = (amount: number) =>
  sql`with recursive numbers(n) as (select 0 union all select n + 1 from numbers limit ${amount})`;

/** Queues items for the first few agents, and gives the `seq` before them. */
async function queue(db: Db, amount: number, agents: number): Promise<number> {
  const { insertId } =
    await sql`insert into work (id, source, sender, target, prompt, depth, by_autopilot, state, created_at)
    ${numbers(amount)} select hex(randomblob(16)), 'dashboard', 'dashboard', 'agent-' || (n % ${sql.lit(agents)}), 'Nothing', 1, 0,
      'queued', ${new Date().toISOString()} from numbers`.execute(db);
  return Number(insertId) - amount;
}

async function untilEnded(db: Db, agents: number): Promise<void> {
  const targets = Array.from({ length: agents }, (_, index) => `agent-${index}`);
  const [waiting, running] = [db.selectFrom("turns").select("agent"), db.selectFrom("runs").select("agent")];
  const open = waiting.where("agent", "in", targets).unionAll(running.where("agent", "in", targets));
  while ((await open.execute()).length > 0) await sleep(100);
}

/** From the first start to the last end, as the dispatcher recorded them. */
async function dispatchedMs({ instance: { db } }: Context): Promise<number> {
  const after = await queue(db, runs, 20);
  await untilEnded(db, 20);
  const items = await db
    .selectFrom("work")
    .selectAll()
    .where("seq", ">", after)
    .where("source", "=", "dashboard")
    .execute();
  assert.equal(items.filter(({ state, attempt }) => state === "done" && attempt === 1).length, runs);
  const times = items.flatMap(({ started_at, finished_at }) => [Date.parse(started_at!), Date.parse(finished_at!)]);
  return (Math.max(...times) - Math.min(...times)) / runs;
}

/** In a plain Node process. */
function bareMs(): number {
  const script = `
    const run = () => new Promise((ended) =>
      child_process.spawn("${RUNNER}").on("close", ended).stdin.on("error", () => {}).end("Nothing"));
    (async () => {
      const start = performance.now();
      for (let left = ${runs}; left > 0; left--) assert.equal(await run(), 0);
      process.stdout.write(String((performance.now() - start) / ${runs}));
    })();`;
  return Number(execFileSync(process.execPath, ["-e", script]));
}

/** In this process, which has loaded Orgate as a dispatcher has. A larger process is slower to fork. */
async function loadedMs(): Promise<number> {
  const whole = await elapsedMs(async () => {
    for (let left = runs; left > 0; left--) {
      const child = spawn(RUNNER);
      child.stdin.on("error", () => {}).end("Nothing");
      assert.equal((await once(child, "close"))[0], 0);
    }
  });
  return whole / runs;
}

async function idlePercent(context: Context): Promise<number> {
  return whileDispatching(context, async (pid) => {
    // In hundredths of a second.
    const ticks = (): number =>
      readFileSync(`/proc/${pid}/stat`, "utf8")
        .split(" ")
        .slice(13, 15)
        .reduce((sum, field) => sum + Number(field), 0);
    await sleep(4000);
    const before = ticks();
    await sleep(10_000);
    return (ticks() - before) / 10;
  });
}

async function takeAndComplete(context: Context): Promise<void> {
  const asAgent = { ...context, actor: agentActor("agent-0") };
  assert.ok(await completeWork(asAgent, (await takeFromInbox(asAgent))!.task_id, "Done", false));
}

await inHome(newHome(), async (fresh) => {
  const { db, dir } = fresh.instance;
  const times = { ours: [] as number[], plain: [] as number[], loaded: [] as number[] };
  await whileDispatching(fresh, async () => {
    for (let turn = 0; turn < rounds; turn++) {
      times.ours.push(await dispatchedMs(fresh));
      times.plain.push(bareMs());
      times.loaded.push(await loadedMs());
    }
  });
  const ours = median(times.ours);
  const what = `A run that does nothing, ${round(1000 / ours)} a second`;
  report(what, { ours, theirs: median(times.plain), against: "A bare loop in plain Node", atMostTimes: 2 });
  report(what, { ours, theirs: median(times.loaded), against: "A bare loop with Orgate loaded", atMostTimes: 2 });

  await inHome(yearOldHome(), async (old) => {
    for (const { instance } of [fresh, old]) await queue(instance.db, 200, 1);
    const inbox = await race(200, { ours: () => takeAndComplete(old), theirs: () => takeAndComplete(fresh) });
    report("Taking and completing an item, year-old home", { ...inbox, against: "New home", atMostTimes: 2 });
    // The home's own backlog would share the places.
    await old.instance.db
      .updateTable("work")
      .set({ state: "cancelled" })
      .where("state", "in", ["queued", "pending"])
      .execute();
    const aged: number[] = [];
    await whileDispatching(old, async () => {
      for (let turn = 0; turn < rounds; turn++) aged.push(await dispatchedMs(old));
    });
    report("A run, year-old home", { ours: median(aged), theirs: ours, against: "New home", atMostTimes: 2 });
  });

  replaceIn(dir, "agents/agent-0/agent.toml", /status = "\w+"/, 'status = "paused"');
  const theirs = await idlePercent(fresh);
  await queue(db, HELD, 1);
  const held = { ours: await idlePercent(fresh), theirs, unit: "% of a core" };
  report(`Idle, ${round(HELD)} items held for a paused agent`, { ...held, against: "None held", atMostTimes: 2 });
  assert.equal((await db.selectFrom("work").select("seq").where("state", "=", "queued").execute()).length, HELD);
});

await inHome(newHome(), async ({ instance }) => {
  const { db, dir } = instance;
  write(dir, FILES.settings, "");
  await sql`insert into schedules (id, name, cron, cron_timezone, task, sender, target, depth, by_autopilot, next_at, created_at)
    ${numbers(SCHEDULES)} select n, 'Report', (n % 60) || ' 9 1 1 *', 'UTC', 'Report', 'cron', 'agent-' || (n % 1000), 1, 0, '2020', '2020'
    from numbers`.execute(db);
  instance.home.version();
  let [longest, last] = [0, performance.now()];
  const ticking = setInterval(
    () => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]),
    1,
  );
  const whole = await elapsedMs(() => new Dispatcher(instance).round());
  clearInterval(ticking);
  assert.equal((await db.selectFrom("work").select("source_id").distinct().execute()).length, SCHEDULES);
  // A transaction awaits only queries, so none is longer than the longest stretch.
  const stretch = { ours: longest, theirs: Math.max(whole / 20, 50), atMostTimes: 1 };
  report(`Longest stretch while ${round(SCHEDULES)} schedules fire in ${round(whole)} ms`, {
    ...stretch,
    against: "A twentieth, or 50 ms",
  });
});
