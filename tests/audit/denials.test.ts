import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Tally } from "@/lib/audit/tally";
import { getDenials } from "@/lib/operations/audit";
import { DAY_MS } from "@/lib/store/traffic";
import { managerOf } from "../support/context";
import { write } from "../support/home";
import { openHome } from "../support/open-home";
import { allowed, appendRows, daysAgo, denied, deniedAtDispatch, gatewayCall, SECURITY, TOOLS } from "./rows";

test("counts both logs by day and by pair, and a manager only what they see", async () => {
  const { dir, run } = openHome();
  const earlier = daysAgo(3);
  appendRows(dir, TOOLS, [
    denied("ann", "cho", daysAgo(40)),
    denied("ann", "cho", earlier),
    // DuDuClaw follows its denial with a row for the failed call.
    { ...gatewayCall("ann", "spawn_agent", { agent_id: "cho" }, earlier), success: false },
    allowed("ann", "bob", earlier),
    denied("intern", "bob"),
  ]);
  appendRows(dir, SECURITY, [deniedAtDispatch("ann", "cho")]);

  const all = await run(getDenials);
  expect(all).toMatchObject({ allowed: 1, denied: 3 });
  expect(all.days).toContainEqual({ day: earlier.slice(0, 10), allowed: 1, denied: 1 });
  expect(all.most_refused).toMatchObject([
    { sender: "ann", target: "cho", denied: 2, reason: "missing_department" },
    { sender: "intern", target: "bob", denied: 1 },
  ]);
  const own = await run(getDenials, {}, managerOf("sales-lead"));
  expect(own).toMatchObject({ allowed: 1, denied: 1, most_refused: [{ sender: "intern" }] });
});

test("each row counts once, through appends, rotation, a cut file and requests at the same moment", async () => {
  const { dir, run } = openHome();
  const total = async () => (await run(getDenials)).denied;
  expect(await total()).toBe(0);
  appendRows(dir, TOOLS, [denied("ann", "cho")]);
  expect(await Promise.all([total(), total()])).toEqual([1, 1]);
  appendRows(dir, TOOLS, [denied("ann", "cho")]);
  renameSync(join(dir, TOOLS), join(dir, `${TOOLS}.old`));
  expect(await total()).toBe(2);
  appendRows(dir, TOOLS, [denied("ann", "cho")]);
  expect(await total()).toBe(3);
  write(dir, TOOLS, "");
  expect(await total()).toBe(3);
});

test("a file that is cut, added to and put back has no row counted twice", async () => {
  const { dir, run } = openHome();
  const total = async () => (await run(getDenials)).denied;
  const [first, second, third] = [3, 2, 1].map((days) => `${JSON.stringify(denied("ann", "cho", daysAgo(days)))}\n`);
  const seen = [];
  for (const text of [
    first + second.slice(0, 40),
    first + second.trim(),
    first,
    first + third + third,
    first + second,
  ]) {
    write(dir, TOOLS, text);
    seen.push(await total());
  }
  expect(seen).toEqual([1, 2, 2, 4, 4]);
});

test("trimming a file's first rows off counts none of the rest again", async () => {
  const { dir, run } = openHome();
  const rows = [3, 2, 1].map((days) => denied("ann", "cho", daysAgo(days)));
  appendRows(dir, TOOLS, rows);
  await run(getDenials);
  write(dir, TOOLS, "");
  appendRows(dir, TOOLS, [...rows.slice(1), denied("ann", "cho")]);
  expect((await run(getDenials)).denied).toBe(4);
});

test("days leave the window, and come back if the clock does", async () => {
  const { dir, instance } = openHome();
  appendRows(dir, TOOLS, [denied("bob", "cho", daysAgo(25)), denied("ann", "cho", daysAgo(25)), denied("ann", "cho")]);
  const countsIn = async (days) => {
    const routes = await new Tally(instance).read((tally) => tally.routes(), Date.now() + days * DAY_MS);
    return routes.map((route) => `${route.sender} ${route.denied}`);
  };
  expect(await countsIn(0)).toEqual(["ann 2", "bob 1"]);
  expect(await countsIn(10)).toEqual(["ann 1"]);
  expect(await countsIn(365)).toEqual([]);
  expect(await countsIn(0)).toEqual(["ann 2", "bob 1"]);
});

test("readers that count at once, in several transactions each, count every row once", async () => {
  const { dir, instance } = openHome();
  const rows = Array.from({ length: 7000 }, (_, index) => denied(`a${index}`, "cho"));
  appendRows(dir, TOOLS, [...rows, { ...rows[0], result_text: "x".repeat(600_000) }, denied("\ud800\0", "cho")]);
  const readers = [1, 2, 3].map(() => new Tally(instance).read((tally) => tally.routes()));
  for (const routes of await Promise.all(readers))
    expect([routes.length, routes.every((route) => route.denied === 1)]).toEqual([7001, true]);
});
