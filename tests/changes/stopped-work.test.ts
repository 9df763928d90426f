import { expect, test } from "vitest";
import { changePairs } from "@/lib/operations/delegation";
import { createGrant } from "@/lib/operations/grants";
import { createSchedule, listSchedules } from "@/lib/operations/work";
import { CUSTCO, inHours } from "../grants/scene";
import { agentActor } from "../support/context";
import { openHome } from "../support/open-home";
import { PAIRED } from "../work/scene";

test("a review names the schedules and grants that a change stops, and the schedule is then flagged", async () => {
  const { run } = openHome(PAIRED);
  for (const agent_id of ["bob", "ann", "cho"])
    await run(createSchedule, { cron: "0 9 * * *", task: "Report", agent_id }, agentActor("ann"));
  const terms = { actions: ["documents.read"], resource_scope: CUSTCO, expires: inHours(1) };
  for (const delegate of ["ann", "ann", "ops-lead"]) await run(createGrant, { ...terms, delegator: "cho", delegate });

  const removal = { remove: [["ann", "cho"]] };
  expect((await run(changePairs, { ...removal, dry_run: true })).notices).toEqual([
    { code: "schedules_stopped", message: "This stops 1 schedule from working: ann → cho." },
    { code: "grants_stopped", message: "This stops 2 grants from working: cho → ann." },
  ]);
  await run(changePairs, removal);
  expect((await run(listSchedules)).items.map(({ blocked }) => blocked)).toEqual([true, false, false]);
});
