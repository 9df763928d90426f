import { expect, test } from "vitest";
import { createGrant, revokeGrant } from "@/lib/operations/grants";
import { createTask, getTask, listTasks, updateTask } from "@/lib/operations/tasks";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { agentActor } from "../support/context";
import { scene, shell } from "./scene";

const [ANN, BOB] = [agentActor("ann"), agentActor("bob")];

async function grantedTask() {
  const home = scene();
  const { delegation_id } = await home.run(createGrant, {
    delegator: "ann",
    delegate: "bob",
    actions: ["documents.read"],
    resource_scope: { type: "CustomerDocs", id: "CustCo" },
    expires: new Date(Date.now() + 3_600_000).toISOString(),
  });
  const task = { title: "Sum up", description: "the contract", assigned_to: "bob", delegation_id };
  return { ...home, delegation_id, id: (await home.run(createTask, task, ANN)).id };
}

test("a task under a grant cannot be read, claimed, taken or passed on outside its run", async () => {
  const { id, run, context } = await grantedTask();
  expect((await run(listTasks, {}, BOB)).items[0].description).not.toContain("the contract");
  expect(await takeFromInbox({ ...context, actor: BOB })).toBeNull();
  await expect(run(claimTask, { id }, BOB)).rejects.toMatchObject({ code: "grant_required" });
  for (const assigned_to of ["intern", ""])
    await expect(run(updateTask, { id, assigned_to }, ANN)).rejects.toMatchObject({ code: "grant_required" });
});

test("it is run under its grant, and the run's outcome shows on the board", async () => {
  const { id, run, settings, dispatch, delegation_id } = await grantedTask();
  settings({ runner: shell('cat; printf " $ORGATE_DELEGATION_ID"') });
  await dispatch();
  expect(await run(getTask, { id })).toMatchObject({
    status: "done",
    result: `Sum up\n\nthe contract ${delegation_id}`,
  });
});

test("revoking the grant before dispatch stops it", async () => {
  const { id, run, settings, dispatch, delegation_id, denials } = await grantedTask();
  settings({ runner: ["cat"] });
  await run(revokeGrant, { id: delegation_id });
  await dispatch();
  expect(await run(getTask, { id })).toMatchObject({ status: "blocked", result: null });
  expect(denials()).toMatchObject([{ agent_id: "bob", details: { path_kind: "dispatch" } }]);
});
