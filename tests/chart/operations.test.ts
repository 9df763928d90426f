import { expect, test } from "vitest";
import { listAgents } from "@/lib/operations/agents";
import { getChartPairs, getMatrix, getMatrixNames, getReach } from "@/lib/operations/chart";
import { outlineOf } from "@/lib/operations/chart/outline";
import { Forest } from "@/lib/policy/forest";
import { addRow } from "../doctor/faults";
import { managerOf } from "../support/context";
import { replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";
import { generateOrg, SMALL_ORG } from "../support/org";

const PAIRED = {
  ...SMALL_ORG,
  pairs: [
    ["ann", "cho"],
    ["ann", "gone"],
  ],
};
const ofAnn = [
  { reason: "manages", ids: ["intern"] },
  { reason: "reports_to", ids: ["ceo", "sales-lead"] },
  { reason: "same_department", ids: ["bob"] },
];

test("an agent's reach is grouped by reason", async () => {
  const { run } = openHome(PAIRED);
  expect((await run(getReach, { id: "ann" })).groups).toEqual([...ofAnn, { reason: "pair", ids: ["cho"] }]);
  expect((await run(getChartPairs)).allow).toEqual([["ann", "cho"]]);
});

test("a manager learns of nobody hidden", async () => {
  const { run } = openHome(PAIRED);
  const manager = managerOf("sales-lead");
  expect((await run(getReach, { id: "ann" }, manager)).groups).toEqual(ofAnn);
  expect((await run(getChartPairs, {}, manager)).allow).toEqual([]);
  await expect(run(getReach, { id: "cho" }, manager)).rejects.toMatchObject({ code: "not_found" });
  await expect(run(getMatrix, {}, manager)).rejects.toMatchObject({ status: 403 });
  await expect(run(getMatrixNames, { from: "ops", to: "ops" }, manager)).rejects.toMatchObject({ status: 403 });
});

test("a cell opens onto exactly the names that it counts", async () => {
  const { dir, run } = openHome(PAIRED);
  replaceIn(dir, "agents/bob/agent.toml", '"active"', '"paused"');
  const { departments, cells } = await run(getMatrix);
  for (const [row, { name: from }] of departments.entries()) {
    for (const [column, { name: to }] of departments.entries()) {
      const { items, ...cell } = await run(getMatrixNames, { from, to });
      expect(cell).toEqual(cells[row][column]);
      expect(items).toHaveLength(cell.allowed);
    }
  }
  expect(await run(getMatrixNames, { from: "sales", to: "ops" })).toEqual({
    allowed: 1,
    possible: 4,
    items: [{ sender: "ann", target: "cho", reason: "pair" }],
  });
});

test("the matrix shows the largest departments, or the chosen ones", async () => {
  const { run } = openHome(generateOrg(60, "many-departments"));
  const largest = await run(getMatrix);
  expect(largest.department_count).toBe(31);
  expect(largest.departments.map(({ size }) => size)).toEqual(Array(12).fill(2));
  expect((await run(getMatrix, { departments: '["dept-3", "a,b", "dept-3"]' })).departments).toEqual([
    { name: "dept-3", size: 2 },
    { name: "a,b", size: 0 },
  ]);
  await expect(run(getMatrix, { departments: "dept-3" })).rejects.toMatchObject({ code: "invalid_input" });
});

test("without org.toml the matrix says why", async () => {
  const { dir, run } = openHome();
  write(dir, "org.toml", "[agents");
  await expect(run(getMatrix)).rejects.toMatchObject({ code: "file_syntax" });
});

test("one who reports to a short-lived agent is no orphan, and hangs under the nearest manager above", async () => {
  const { dir, run, instance } = openHome();
  for (const [id, manager] of [
    ["eph-1", "ann"],
    ["eph-2", "eph-1"],
  ]) {
    write(dir, `agents/.ephemeral/${id}/agent.toml`, "[agent]\n");
    addRow(dir, id, manager);
  }
  addRow(dir, "helper", "eph-2");
  const forest = new Forest((await run(listAgents)).items, (await run(getChartPairs)).bridges);
  expect([forest.parentOf("helper"), forest.flags.get("helper")]).toEqual(["ann", "short_lived_manager"]);
  expect(outlineOf(instance.home).find(({ id }) => id === "helper")).toMatchObject({
    depth: 3,
    flags: ["short_lived_manager"],
  });
  expect((await run(getChartPairs, {}, managerOf("ops-lead"))).bridges).toEqual([]);
});
