import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { append } from "@/lib/audit/log";
import { verifyInSteps } from "@/lib/common/verify-in-steps";
import { verifyAudit } from "@/lib/operations/audit";
import { read, replaceIn, write } from "../support/home";
import { openHome, testHome } from "../support/open-home";
import { orgate } from "../support/processes";
import { allowed, appendRows, daysAgo, TOOLS } from "./rows";

async function chained(dir, ...senders) {
  for (const sender of senders) await append(dir, "tool_calls.jsonl", [allowed(sender, "小周")]);
}

test("rows with no hash, and torn, blank and enormous lines, do not break a chain", async () => {
  const dir = testHome();
  expect(orgate(dir, ["audit", "verify"])).toMatchObject({ status: 0, stdout: "There are no audit logs yet.\n" });
  appendRows(dir, TOOLS, [allowed("older", "gateway")]);
  await chained(dir, "a");
  appendFileSync(join(dir, TOOLS), `${"x".repeat(700_000)}\r\n \n`);
  await chained(dir, "b");
  appendFileSync(join(dir, TOOLS), '{"torn":');
  await chained(dir, "c");
  expect(orgate(dir, ["audit", "verify"])).toMatchObject({
    status: 0,
    stdout: "tool_calls.jsonl: intact (3 rows checked, 1 row with no hash, 2 unreadable lines skipped)\n",
  });
});

test.each([
  ["changed", (lines) => lines.with(1, lines[1].replace('"b"', '"z"')), "line 3 does not follow line 2"],
  ["removed", (lines) => lines.toSpliced(2, 1), "line 3 does not follow line 2"],
  ["added", (lines) => lines.toSpliced(1, 0, JSON.stringify(allowed("z", "z"))), "line 3 does not follow line 2"],
  ["cut from the start", (lines) => lines.slice(1), "line 1 does not start a chain"],
])("a row %s in a rotated file is named by its line", async (_, tamper, message) => {
  const dir = testHome();
  await chained(dir, "a", "b", "c", "d");
  write(dir, TOOLS, tamper(read(dir, TOOLS).split("\n")).join("\n"));
  renameSync(join(dir, TOOLS), join(dir, `${TOOLS}.old`));
  await chained(dir, "e");
  const { status, stdout } = orgate(dir, ["audit", "verify"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(new RegExp(`^tool_calls.jsonl: intact .*\ntool_calls.jsonl.old: broken .*\n  ${message}.*\n`));
});

test("a check in steps finds what one in a single call does", async () => {
  const { dir, run } = openHome();
  for (const log of ["tool_calls.jsonl", "security_audit.jsonl"]) {
    for (const days of [2, 1]) {
      await append(dir, log, [allowed("ann", "bob", daysAgo(days)), allowed("ann", "cho", daysAgo(days))]);
      if (days === 2) renameSync(join(dir, log), join(dir, `${log}.1`));
    }
  }
  replaceIn(dir, "tool_calls.jsonl.1", '"success":true', '"success":null');
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 1000));
  const shares = [];
  const inSteps = await verifyInSteps(
    (from) => run(verifyAudit, { from }),
    (share) => shares.push(share),
  );
  clock.mockRestore();
  expect([inSteps.intact, shares]).toEqual([false, [0.25, 0.5, 0.75]]);
  expect(inSteps).toEqual(await run(verifyAudit));
});
