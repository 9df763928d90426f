import { expect, test } from "vitest";
import { changePairs } from "@/lib/operations/delegation";
import { createGrant, revokeGrant } from "@/lib/operations/grants";
import { createSchedule, listSchedules } from "@/lib/operations/schedules";
import { CUSTCO, inHours } from "../grants/scene";
import { agentActor, managerOf } from "../support/context";
import { replaceIn } from "../support/home";
import { openHome } from "../support/open-home";
import { PAIRED } from "../work/scene";

test("a review names the schedules and grants that a change stops, and the schedule is then flagged", async () => {
  const { run } = openHome(PAIRED);
  for (const agent_id of ["bob", "ann", "cho"])
    await run(createSchedule, { cron: "0 9 * * *", task: "Report", agent_id }, agentActor("ann"));
  const terms = { actions: ["documents.read"], resource_scope: CUSTCO, expires: inHours(1) };
  for (const [delegation_id, delegate] of Object.entries({ one: "ann", two: "ann", three: "ops-lead" }))
    await run(createGrant, { ...terms, delegation_id, delegator: "cho", delegate });

  const removal = { remove: [["ann", "cho"]] };
  expect((await run(changePairs, { ...removal, dry_run: true })).notices).toEqual([
    { code: "schedules_stopped", message: "This stops 1 schedule from working: ann → cho." },
    { code: "grants_stopped", message: "This stops 2 grants from working: cho → ann (one), cho → ann (two)." },
  ]);
  await run(changePairs, removal);
  expect((await run(listSchedules)).items.map(({ blocked }) => blocked?.reason)).toEqual([
    "different_department",
    undefined,
    undefined,
  ]);
  expect((await run(listSchedules, {}, managerOf("ann"))).items[0].blocked).toEqual({ reason: null, message: null });
});

test("a schedule is flagged for whatever would stop its firing: a permission, or a grant that has ended", async () => {
  const { dir, run } = openHome(PAIRED);
  const terms = { actions: ["documents.read"], resource_scope: CUSTCO, expires: inHours(1) };
  const { delegation_id } = await run(createGrant, { ...terms, delegator: "cho", delegate: "ann" });
  const timing = { cron: "0 9 * * *", task: "Report" };
  await run(createSchedule, { ...timing, agent_id: "ann", delegation_id });
  await run(createSchedule, timing, agentActor("bob"));
  const blocks = async () => (await run(listSchedules)).items.map(({ blocked }) => blocked?.message);
  expect(await blocks()).toEqual([undefined, undefined]);

  await run(revokeGrant, { id: delegation_id });
  replaceIn(dir, "agents/bob/agent.toml", "can_schedule_tasks = true", "can_schedule_tasks = false");
  expect(await blocks()).toEqual([expect.stringContaining("can_schedule_tasks"), expect.stringContaining("revoked")]);
});
