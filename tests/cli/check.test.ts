import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { write } from "../support/home";
import { testHome } from "../support/open-home";
import { createToken, orgate } from "../support/processes";

test("check exits 0 when allowed, 1 when denied and 2 on an error, and leaves no trace", () => {
  const dir = testHome();
  expect(orgate(dir, ["check", "ceo", "intern"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("ceo → sales-lead → ann → intern"),
  });
  const denied = orgate(dir, ["check", "ann", "cho", "--json"]);
  expect([denied.status, JSON.parse(denied.stdout)]).toMatchObject([
    1,
    { allowed: false, reason: "different_department" },
  ]);
  expect(orgate(dir, ["check", "ann"]).status).toBe(2);
  expect(orgate(join(dir, "typo"), ["check", "ann", "bob"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no home"),
  });
  expect(["orgate", "security_audit.jsonl"].filter((name) => existsSync(join(dir, name)))).toEqual([]);
});

test("a denial names the id that was probably meant, and an agent that org.toml lacks", () => {
  const dir = testHome();
  for (const typed of ["Cho", "小周"])
    expect(orgate(dir, ["check", "ceo", typed]).stdout).toContain("Did you mean cho?");
  write(dir, "agents/new/agent.toml", '[agent]\nreports_to = "ceo"\n');
  expect(orgate(dir, ["check", "ceo", "new"]).stdout).toContain("org.toml has no row for new,");
  expect(orgate(dir, ["check", "intern", "cho"]).stdout).not.toContain("org.toml");
  write(dir, "agents/new/agent.toml", '[agent]\nrole = "main"\n');
  expect(orgate(dir, ["check", "ann", "default"]).stdout).toContain("more than one");
});

test("an empty --home does not stand for the default one", () => {
  const run = orgate("", ["check", "ann", "bob"], { env: { DUDUCLAW_HOME: testHome() } });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("--home") });
});

test("a table's columns line up after Chinese text", () => {
  const dir = testHome();
  for (const name of ["權杖名稱", "8 latins"]) createToken(dir, "admin", "--name", name);
  const { stdout } = orgate(dir, ["token", "list"]);
  for (const row of ["權杖名稱  admin", "8 latins  admin"]) expect(stdout).toContain(row);
});

test.for([["check", "ann", "bob"], ["token", "create", "--role", "admin"], ["user", "list"], ["serve"]])(
  "an agent cannot run %s",
  (args) => {
    const run = orgate(testHome(), args, { env: { DUDUCLAW_AGENT_ID: "ann" } });
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("DUDUCLAW_AGENT_ID") });
  },
);

test.for([
  [["--role", "manager"], "needs an agent"],
  [["--role", "manager", "--agent", "ghost"], "not found"],
  [["--role", "agent", "--agent", "left"], "status deleted"],
  [["--role", "admin", "--scope", "decide"], "takes no scope"],
  [["--role", "root"], "role"],
])("token create %j is refused", ([flags, cause]) => {
  expect(
    orgate(testHome({ agents: [{ id: "left", status: "deleted" }] }), ["token", "create", ...flags]),
  ).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
