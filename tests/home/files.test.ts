import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, readdirSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { append } from "@/lib/audit/log";
import { withLock } from "@/lib/files/lock";
import { Home } from "@/lib/home/home";
import { trashById, trashName } from "@/lib/home/trash";
import { read, readRows, replaceIn, SECRET, write } from "../support/home";
import { testHome } from "../support/open-home";

test("a change is seen at once, even one that keeps the file's size and time", () => {
  const dir = testHome();
  const home = new Home(dir);
  for (let round = 0; round < 200; round++) {
    const [from, to] = round % 2 ? ["shops", "sales"] : ["sales", "shops"];
    replaceIn(dir, "org.toml", new RegExp(`"${from}"`, "g"), `"${to}"`);
    utimesSync(join(dir, "org.toml"), 1, 1);
    expect(home.snapshot().org.departmentOf("ann")).toBe(to);
  }
});

test("short-lived agents count in decisions and stay out of lists", () => {
  const dir = testHome();
  write(dir, "agents/.ephemeral/eph-1/agent.toml", "[agent]\n");
  write(dir, "agents/_trash/old_1/agent.toml", "[agent]\n");
  appendFileSync(join(dir, "org.toml"), '[agents.eph-1]\nreports_to = "ann"\n');
  const snapshot = new Home(dir).snapshot();
  expect(snapshot.standingOf("eph-1")).toBe("active");
  expect(snapshot.ids()).toHaveLength(7);
});

test.for([
  [
    "a syntax error",
    (dir) => write(dir, "config.toml", `[api]\nkey = "${SECRET}\n`),
    /config\.toml is not valid TOML at line 2.*closing quote/,
  ],
  ["UTF-16", (dir) => write(dir, "config.toml", Buffer.from("\uFEFF[delegation]", "utf16le")), /not UTF-8/],
  ["a huge file", (dir) => write(dir, "config.toml", "#".repeat(16 * 2 ** 20 + 1)), /16 MiB/],
  ["endless nesting", (dir) => write(dir, "config.toml", `a = ${"[".repeat(100_000)}`), /not valid TOML/],
  ["a wrong type", (dir) => write(dir, "config.toml", 'delegation = "open"'), /delegation must be of type table/],
  [
    "a link to nowhere",
    (dir) => symlinkSync("gone.toml", join(dir, "config.toml")),
    /links to a file that is not there/,
  ],
  ["a named pipe", (dir) => execFileSync("mkfifo", [join(dir, "config.toml")]), /not a regular file/],
])("%s is named as the cause, and nothing of the file is quoted", ([, arrange, cause]) => {
  const dir = testHome();
  rmSync(join(dir, "config.toml"));
  arrange(dir);
  const { problem } = new Home(dir).snapshot().configFile;
  expect(problem.message).toMatch(cause);
  expect(JSON.stringify(problem) + problem.stack).not.toContain(SECRET);
});

test("misspelled tables and keys are named", () => {
  const dir = testHome();
  replaceIn(dir, "config.toml", "[delegation]", "[Delegations]");
  replaceIn(dir, "org.toml", 'reports_to = "ann"', 'report_to = "ann"');
  const { configFile, orgFile } = new Home(dir).snapshot();
  expect([configFile.value.otherKeys, orgFile.value.otherKeys()]).toEqual([
    ["Delegations"],
    ["agents.intern.report_to"],
  ]);
});

test("a folder in the trash is known by its whole id", () => {
  const dir = testHome();
  for (const name of [trashName("bob_2"), "ann_20260101T120000Z"]) write(dir, `agents/_trash/${name}/agent.toml`, "");
  expect([...trashById(dir).keys()]).toEqual(["ann", "bob_2"]);
});

test("the lock is the one that flock(1) takes", async () => {
  const dir = testHome();
  const holder = spawn("flock", [join(dir, "org.toml.lock"), "sh", "-c", "echo held; read _"]);
  await once(holder.stdout, "data");
  await expect(withLock(dir, "org.toml.lock", () => "ran", 50)).rejects.toThrow(
    "Another program is holding org.toml.lock",
  );
  holder.stdin.end();
  expect(await withLock(dir, "org.toml.lock", () => "ran")).toBe("ran");
});

const row = { agent_id: "ann", tool_name: "send_to_agent", params_summary: "", success: true };
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test.for([
  ["nothing", "", "0".repeat(64)],
  ["blank lines", "old row\r\n\n  \n", sha256("old row")],
  ["a torn line", 'first\n{"torn', sha256('{"torn')],
  ["a very long line", `first\n${"長".repeat(50_000)}\n`, sha256("長".repeat(50_000))],
])("an audit row after %s chains to the last line, on a line of its own", async ([, before, hash]) => {
  const dir = testHome();
  write(dir, "tool_calls.jsonl", before);
  await append(dir, "tool_calls.jsonl", [row]);
  expect(JSON.parse(read(dir, "tool_calls.jsonl").trimEnd().split("\n").at(-1))).toMatchObject({
    ...row,
    _prev_hash: hash,
  });
  expect(statSync(join(dir, "tool_calls.jsonl")).mode & 0o777).toBe(0o600);
});

test("a full log is rotated, and the one rotated before it is kept", async () => {
  const dir = testHome();
  write(dir, "tool_calls.jsonl.old", "earliest\n");
  write(dir, "tool_calls.jsonl", "x\n".repeat(8 * 2 ** 20 + 1));
  await append(dir, "tool_calls.jsonl", [row]);
  expect(readRows(dir, "tool_calls.jsonl")).toMatchObject([{ _prev_hash: "0".repeat(64) }]);
  expect(
    read(
      dir,
      readdirSync(dir).find((name) => /jsonl\.\d.*\.old$/.test(name)),
    ),
  ).toBe("earliest\n");
  expect(statSync(join(dir, "tool_calls.jsonl.old")).size).toBe(16 * 2 ** 20 + 2);
});
