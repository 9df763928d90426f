import { expect, test } from "vitest";
import { catchUp } from "@/lib/changes/catch-up";
import { getAgent, renameDepartment, updateAgent, updateAgents } from "@/lib/operations/agents";
import { changePairs } from "@/lib/operations/delegation";
import { getHistoryEntry, listHistory } from "@/lib/operations/history";
import { agentActor, AUDITOR, managerOf } from "../support/context";
import { replaceIn, SECRET } from "../support/home";
import { openHome } from "../support/open-home";
import { generateOrg } from "../support/org";

test("lists who changed what, newest first, a page at a time", async () => {
  const { run } = openHome();
  for (let round = 1; round <= 23; round++)
    await run(updateAgents, { ids: ["ann"], department: `team-${round}`, note: `Round ${round}` });

  const first = await run(listHistory, { limit: "20" }, AUDITOR);
  expect(first.items[0]).toMatchObject({
    id: 23,
    actor: "admin@example.com",
    via: "api",
    action: "bulk_update",
    note: "Round 23",
    edits: [{ type: "field", id: "ann", field: "department", before: "team-22", after: "team-23" }],
  });
  expect(first.items).toHaveLength(20);
  const second = await run(listHistory, { before: first.next, limit: 3 });
  expect(second.items.map(({ id }) => id)).toEqual([3, 2, 1]);
  expect(second.next).toBeNull();
});

test("an agent's history has its own edits, its pairs and its reports, and not those of a longer id", async () => {
  const { run } = openHome(generateOrg(30));
  await run(updateAgents, { ids: ["agent-2"], department: "own" });
  await run(updateAgents, { ids: ["agent-20"], department: "agent-2" });
  await run(changePairs, { add: [["agent-2", "agent-28"]] });
  await run(updateAgents, { ids: ["agent-29"], reports_to: "agent-2" });
  expect((await run(listHistory, { agent: "agent-2" })).items.map(({ id }) => id)).toEqual([4, 3, 1]);
});

test("a list has the first edits of a large entry, and the entry itself has them all", async () => {
  const { run } = openHome(generateOrg(60, "one-department"));
  await run(renameDepartment, { from: "everyone", to: "all" });
  const [listed] = (await run(listHistory)).items;
  expect([listed.edits.length, listed.edit_count]).toEqual([5, 59]);
  expect((await run(getHistoryEntry, { id: String(listed.id) })).edits).toHaveLength(59);
  expect((await run(listHistory, { agent: "agent-59" })).items[0].edits).toMatchObject([{ id: "agent-59" }]);
});

test("an outside edit is listed, without the file's secrets", async () => {
  const { dir, instance, run } = openHome();
  await catchUp(instance);
  replaceIn(dir, "config.toml", '"department"', '"open"');
  await catchUp(instance);
  const history = await run(listHistory);
  expect(history.items).toMatchObject([{ via: "outside", edits: [{ before: "department", after: "open" }] }]);
  expect(JSON.stringify(history)).not.toContain(SECRET);
});

test("a manager learns nothing of hidden agents", async () => {
  const { run } = openHome();
  const manager = managerOf("sales-lead");
  const { revision } = await run(getAgent, { id: "cho" });
  await run(updateAgent, { id: "cho", display_name: "Cho", revision }, agentActor("ops-lead"));
  await run(changePairs, { add: [["bob", "ops-lead"]] });
  await run(updateAgents, { ids: ["intern"], reports_to: "cho" });
  await run(updateAgents, { ids: ["intern", "cho"], reports_to: "ceo", note: "cho moves too" });
  await run(updateAgents, { ids: ["intern"], reports_to: "ann" });

  const { items } = await run(listHistory, {}, manager);
  expect(items.map(({ id, partial }) => [id, partial])).toEqual([
    [5, false],
    [4, true],
    [3, false],
  ]);
  expect(JSON.stringify(items)).not.toMatch(/cho|ops-lead/);
  expect((await run(listHistory, { agent: "cho" }, manager)).items).toEqual([]);
  await expect(run(getHistoryEntry, { id: 1 }, manager)).rejects.toMatchObject({ code: "not_found" });
  await expect(run(getHistoryEntry, { id: 99 }, manager)).rejects.toMatchObject({ code: "not_found" });
});
