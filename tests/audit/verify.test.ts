import { appendFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { append } from "@/lib/audit/log";
import { read, write } from "../support/home";
import { testHome } from "../support/open-home";
import { orgate } from "../support/processes";
import { allowed, appendRows, TOOLS } from "./rows";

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
