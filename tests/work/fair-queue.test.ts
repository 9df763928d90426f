import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { cancelWork } from "@/lib/operations/work";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { enqueue } from "@/lib/queue/enqueue";
import { WORK_STATES } from "@/lib/policy/work";
import { agentActor } from "../support/context";
import { read, write } from "../support/home";
import { dispatcher, eventually, scene, SENT, unconfined } from "./scene";

function withShell(more = {}) {
  const home = scene();
  home.settings({ ...unconfined(["/bin/sh"]), ...more });
  const give = async (target, prompt, sender = "dashboard") =>
    (await enqueue(home.instance.db, { ...SENT, target, prompt, sender })).id;
  const own = new Dispatcher(home.instance);
  onTestFinished(() => own.stop());
  return { ...home, give, own, states: async () => (await home.items()).map(({ state }) => state) };
}

const UNTIL_GO = "touch started; until [ -e ../../go ]; do sleep 0.02; done";
const SIGN = 'echo "$DUDUCLAW_AGENT_ID" >> ../../order';

test("four items for bob run one at a time, the rest say why they wait, and another agent does not", async () => {
  const { dir, give, own, states, items } = withShell();
  for (const target of ["bob", "bob", "bob", "bob", "cho"]) await give(target, UNTIL_GO);
  await own.round();
  expect(await states()).toEqual(["running", "queued", "queued", "queued", "running"]);
  expect((await items())[1].message).toBe("It waits for this employee's other run to end.");
  // With no further round, so each ending starts the next.
  write(dir, "go", "");
  await eventually(states).toEqual(Array(5).fill("done"));
});

test("eight runs that each add 1 to a file leave it at 8, across three dispatchers", async () => {
  const { dir, give } = withShell();
  write(dir, "agents/bob/sum", "0");
  for (let index = 0; index < 8; index++) await give("bob", "n=$(cat sum); sleep 0.05; echo $((n + 1)) > sum");
  await Promise.all([1, 2, 3].map(() => dispatcher(dir, "--once").exited));
  expect(read(dir, "agents/bob/sum")).toBe("8\n");
});

test("an agent's own setting comes before the one for all", async () => {
  const { dir, give, own, states } = withShell();
  const limits = "max_concurrent_runs = 9\nmax_runs_per_agent = 2\n[agents.bob]\nmax_concurrent = 1";
  write(dir, "orgate/settings.toml", `runner = "sh"\n${limits}\n[runners.sh]\ncommand = ["/bin/sh"]\nsandbox = false`);
  for (const target of ["bob", "bob", "cho", "cho", "cho"]) await give(target, UNTIL_GO);
  await own.round();
  expect(await states()).toEqual(["running", "queued", "running", "running", "queued"]);
});

test("agents are served in turn, and one that comes during a run goes before that agent's next", async () => {
  const { dir, give, own, states } = withShell({ max_concurrent_runs: 1 });
  for (let index = 0; index < 3; index++) await give("bob", `${SIGN}; ${UNTIL_GO}`);
  await own.round();
  for (const target of ["cho", "cho", "ann"]) await give(target, SIGN);
  write(dir, "go", "");
  await eventually(states).toEqual(Array(6).fill("done"));
  expect(read(dir, "order").trim().split("\n")).toEqual(["bob", "cho", "ann", "bob", "cho", "bob"]);
});

test("a cancelled run keeps its agent's place until its runner has ended", async () => {
  const { dir, give, own, run, states } = withShell();
  const id = await give("bob", `trap 'sleep 0.2; echo stopped >> ../../order; exit' TERM; ${UNTIL_GO}`);
  await give("bob", SIGN);
  await own.round();
  await eventually(() => existsSync(join(dir, "agents/bob/started"))).toBe(true);
  await run(cancelWork, { id });
  await own.round();
  await eventually(states).toEqual(["cancelled", "done"]);
  expect(read(dir, "order")).toBe("stopped\nbob\n");
});

test("work from a paused sender holds up nobody's, and keeps its order when it is released", async () => {
  const { context, give, own, states, setStatus } = withShell();
  setStatus("ann", "paused");
  const first = await give("bob", "true", "ann");
  await give("bob", "true", "ann");
  await own.round();
  await give("bob", "true");
  await own.round();
  await eventually(states).toEqual(["queued", "queued", "done"]);
  const last = await give("bob", "true", "sales-lead");
  await give("bob", "true");
  const take = async () => (await takeFromInbox({ ...context, actor: agentActor("bob") })).task_id;
  expect(await take()).toBe(last);
  setStatus("ann", "active");
  expect(await take()).toBe(first);
});

test.each(["bob", "ann"])(
  "a round reads no more for 2,000 items held while %s is paused than for one",
  async (paused) => {
    const { instance, give, setStatus, own, item } = withShell();
    setStatus(paused, "paused");
    async function rowsReadInARound() {
      let rows = 0;
      const { store } = instance;
      const statement = store.statement.bind(store);
      const spy = vi.spyOn(store, "statement").mockImplementation((sql) => {
        const real = statement(sql);
        return { ...real, all: (values) => real.all(values).filter(() => ++rows) };
      });
      await new Dispatcher(instance).round();
      spy.mockRestore();
      return rows;
    }
    const first = await give("bob", "true", "ann");
    await own.round();
    const forOne = await rowsReadInARound();
    await instance.db.transaction().execute(async (db) => {
      for (let index = 0; index < 2000; index++) await enqueue(db, { ...SENT, sender: "ann" });
    });
    await own.round();
    expect([await rowsReadInARound(), forOne > 0]).toEqual([forOne, true]);

    setStatus(paused, "active");
    await eventually(async () => (await own.round(), (await item(first)).state)).toBe("done");
  },
);

test("the agents that have a turn are just those with queued work", async () => {
  const { db } = scene().instance;
  const move = fc.tuple(
    fc.nat(5),
    fc.constantFrom("ann", "bob", "cho"),
    fc.constantFrom("queued", "queued", ...WORK_STATES),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(move), async (moves) => {
      await db.updateTable("work").set({ state: "done" }).where("state", "=", "queued").execute();
      const ids = new Map();
      for (const [index, target, state] of moves) {
        if (ids.has(index)) await db.updateTable("work").set({ state }).where("id", "=", ids.get(index)).execute();
        else ids.set(index, (await enqueue(db, { ...SENT, target, state })).id);
      }
      const waiting = db.selectFrom("work").select("target as agent").distinct().where("state", "=", "queued");
      const turns = db.selectFrom("turns").select("agent");
      expect(await turns.orderBy("agent").execute()).toEqual(await waiting.orderBy("agent").execute());
    }),
    { numRuns: 40 },
  );
});
