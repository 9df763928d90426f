import { expect, test } from "vitest";
import { cancelPlan, createPlan, getPlan } from "@/lib/operations/plans";
import { createSchedule, listSchedules, previewSchedule, updateSchedule } from "@/lib/operations/schedules";
import { retryWork } from "@/lib/operations/work";
import { agentActor } from "../support/context";
import { read, write } from "../support/home";
import { PAIRED, scene, shell } from "./scene";

const ANN = agentActor("ann");
const steps = ["bob", "cho", undefined].map((agent, index) => ({ description: `part ${index + 1}`, agent }));

async function planned() {
  const home = scene(PAIRED);
  home.settings({ runner: shell('cat > input; echo "by $DUDUCLAW_AGENT_ID"') });
  const { id } = await home.run(createPlan, { goal: "Launch", steps }, ANN);
  const plan = () => home.run(getPlan, { id });
  const states = async () =>
    plan().then(({ state, steps: all }) => `${state}: ${all.map((step) => step.state).join(" ")}`);
  return { ...home, id, plan, states };
}

test("a plan moves one step a round, and hands on the last result", async () => {
  const { dir, dispatch, states } = await planned();
  for (const expected of ["running: done queued pending", "running: done done queued", "done: done done done"]) {
    await dispatch();
    expect(await states()).toBe(expected);
  }
  expect(read(dir, "agents/cho/input")).toMatch(/^part 2\n.*step 2 of 3.*Launch.*by bob/s);
});

test("revoking a pair between two steps stops the plan, and a retry resumes it", async () => {
  const { dir, dispatch, states, revoke, denials, plan, run } = await planned();
  const paired = read(dir, "config.toml");
  await dispatch();
  revoke();
  await dispatch();
  await dispatch();
  expect(await states()).toBe("stopped: done refused pending");
  expect(denials()).toMatchObject([{ details: { sender: "ann", target: "cho", path_kind: "plan_dispatch" } }]);
  write(dir, "config.toml", paired);
  await run(retryWork, { id: (await plan()).steps[1].id });
  await dispatch();
  expect(await states()).toBe("running: done done queued");
});

test("a cancelled plan stays cancelled", async () => {
  const { id, run, dispatch, states, plan } = await planned();
  await run(cancelPlan, { id });
  await expect(run(retryWork, { id: (await plan()).steps[2].id })).rejects.toMatchObject({ status: 409 });
  await dispatch();
  expect(await states()).toBe("cancelled: cancelled cancelled cancelled");
});

async function scheduled(actor) {
  const home = scene(PAIRED);
  const { id } = await home.run(createSchedule, { cron: "0 0 1 1 *", task: "Report", agent_id: "cho" }, actor);
  async function fire() {
    const overdue = home.instance.db.updateTable("schedules").set({ next_at: "2020-01-01T00:00:00.000Z" });
    await overdue.where("next_at", "is not", null).execute();
    await home.dispatch(2);
  }
  return { ...home, id, fire };
}

test("an agent's schedule is decided again, as that agent, at each firing", async () => {
  const { fire, settings, revoke, items, denials, run } = await scheduled(ANN);
  settings({ runner: ["cat"] });
  await fire();
  revoke();
  await fire();
  expect(await items()).toMatchObject([
    { sender: "ann", state: "done" },
    { sender: "ann", state: "refused" },
  ]);
  expect(denials()).toMatchObject([{ details: { path_kind: "schedule_dispatch" } }]);
  expect((await run(listSchedules)).items).toMatchObject([{ last: { reason: "different_department" } }]);
});

test("an admin's schedule is sent as cron, does not pile up, and can be paused", async () => {
  const { id, fire, items, run, settings } = await scheduled();
  await fire();
  await fire();
  expect(await items()).toMatchObject([{ sender: "cron", state: "queued" }]);
  settings({ runner: ["cat"] });
  await run(updateSchedule, { id, paused: true });
  await fire();
  await fire();
  expect(await items()).toMatchObject([{ state: "done" }]);
  expect((await run(updateSchedule, { id, paused: false })).next_at).toMatch(/-01-01T00:00:00/);
});

test("a cron line is read in its zone, and a bad one is refused with its cause", async () => {
  const { run } = scene();
  const { times } = await run(previewSchedule, { cron: " 0  9 * * mon-fri ", cron_timezone: "Asia/Taipei" });
  expect(times.map((time) => time.slice(11, 16))).toEqual(Array(5).fill("01:00"));
  for (const cron of [
    "",
    "every day",
    "* * * *",
    "61 * * * *",
    "0 0 31 2 *",
    "2031-01-01T00:00:00",
    "*/0 * * * *",
    "@reboot",
  ])
    await expect(run(previewSchedule, { cron })).rejects.toMatchObject({ code: "invalid_cron" });
});

test.each([undefined, " "])("a schedule with the name %j is named by its task's first paragraph", async (name) => {
  const input = { cron: "0 9 * * *", task: "\nSend the report\r\n\r\nUse last week's figures.", name };
  expect(await scene().run(createSchedule, input, agentActor("ann"))).toMatchObject({ name: "Send the report" });
});

test("a step in a cron line may have a start", async () => {
  const { times } = await scene().run(previewSchedule, { cron: "5/15 * * * *" });
  expect(new Set(times.map((time) => time.slice(14, 16)))).toEqual(new Set(["05", "20", "35", "50"]));
});
