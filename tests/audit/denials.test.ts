import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DAY_MS, Tally } from "@/lib/audit/tally";
import { getDenials } from "@/lib/operations/audit";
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
  expect(await total()).toBe(2);
});

test("days that leave the window are forgotten", async () => {
  const { dir } = openHome();
  appendRows(dir, TOOLS, [denied("bob", "cho", daysAgo(25)), denied("ann", "cho", daysAgo(25)), denied("ann", "cho")]);
  const tally = new Tally(dir);
  const counts = (now) => tally.read(() => [...tally.routes()].map((route) => [route.sender, route.denied]), now);
  expect(await counts(Date.now())).toEqual([
    ["ann", 2],
    ["bob", 1],
  ]);
  expect(await counts(Date.now() + 10 * DAY_MS)).toEqual([["ann", 1]]);
});
