import { expect, test } from "vitest";
import { getAgent, removeAgent, updateAgent, updateAgents } from "@/lib/operations/agents";
import { changePairs } from "@/lib/operations/delegation";
import { allowed, appendRows, daysAgo, denied, deniedAtDispatch, gatewayCall, SECURITY, TOOLS } from "../audit/rows";
import { managerOf } from "../support/context";
import { replaceIn } from "../support/home";
import { openHome } from "../support/open-home";

test("a dry run lists the delegations and denials of the last 30 days that would flip", async () => {
  const { dir, run } = openHome();
  appendRows(dir, TOOLS, [
    allowed("bob", "ann", daysAgo(32)),
    allowed("ann", "bob", daysAgo(29)),
    gatewayCall("ann", "tasks_create", { assigned_to: "bob" }),
    allowed("ann", "intern"),
    denied("ann", "cho"),
    denied("bob", "cho"),
  ]);
  appendRows(dir, SECURITY, [deniedAtDispatch("ann", "cho")]);
  expect((await run(updateAgents, { ids: ["ann"], department: "ops", dry_run: true })).replay).toEqual({
    days: 30,
    replayed: 6,
    would_deny: {
      count: 2,
      route_count: 1,
      routes: [{ sender: "ann", target: "bob", count: 2, reason: "different_department" }],
    },
    would_allow: {
      count: 2,
      route_count: 1,
      routes: [{ sender: "ann", target: "cho", count: 2, reason: "same_department" }],
    },
  });
});

test("a denial stays one while its target is paused", async () => {
  const { dir, run } = openHome();
  appendRows(dir, TOOLS, [denied("ann", "cho")]);
  replaceIn(dir, "agents/cho/agent.toml", '"active"', '"paused"');
  const { replay } = await run(changePairs, { add: [["ann", "cho"]], dry_run: true });
  expect(replay).toMatchObject({ replayed: 1, would_allow: { count: 0 } });
});

test("a removal also stops what system senders sent, and a new name replays nothing", async () => {
  const { dir, run } = openHome();
  appendRows(dir, TOOLS, [allowed("webhook", "cho")]);
  const { revision } = await run(getAgent, { id: "cho" });
  const { replay } = await run(removeAgent, { id: "cho", revision, dry_run: true });
  expect(replay.would_deny.routes).toEqual([{ sender: "webhook", target: "cho", count: 1, reason: "unknown_agent" }]);
  expect((await run(updateAgent, { id: "cho", display_name: "Cho", revision, dry_run: true })).replay).toBeNull();
});

test("a manager's replay has only agents that they see", async () => {
  const { dir, run } = openHome();
  await run(updateAgents, { ids: ["bob"], department: "ops" });
  appendRows(dir, TOOLS, [allowed("bob", "cho"), denied("bob", "ann")]);
  const { replay } = await run(
    updateAgents,
    { ids: ["bob"], department: "sales", dry_run: true },
    managerOf("sales-lead"),
  );
  expect(replay).toMatchObject({ replayed: 1, would_deny: { count: 0, routes: [] }, would_allow: { count: 1 } });
});
