import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { read, replaceIn, sharedFiles, write } from "../support/home";
import { testHome } from "../support/open-home";
import { generateOrg } from "../support/org";
import { orgate } from "../support/processes";
import { addFolder, addRow, place, setMirror } from "./faults";

describe("orgate doctor", () => {
  test("finds nothing on a healthy home", () => {
    const dir = testHome();
    replaceIn(dir, "config.toml", "[delegation]", "[delegation]\nrequire_identity_token = true");
    expect(orgate(dir, ["agent", "connect", "--all"]).status).toBe(0);
    expect(orgate(dir, ["doctor"])).toMatchObject({ status: 0, stdout: "No problems found.\n" });
    expect(JSON.parse(orgate(dir, ["doctor", "--json"]).stdout).findings).toEqual([]);
  });

  test.for([
    ["lost", (dir) => rmSync(join(dir, "identity.key"))],
    ["replaced", (dir) => write(dir, "identity.key", Buffer.alloc(32))],
    ["cut short", (dir) => write(dir, "identity.key", "")],
  ])("reports an identity.key that was %s, and its advice works", ([, spoil]) => {
    const dir = testHome();
    orgate(dir, ["agent", "connect", "ann"]);
    spoil(dir);
    expect(orgate(dir, ["doctor"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("identity_key_unusable"),
    });
    rmSync(join(dir, "identity.key"), { force: true });
    orgate(dir, ["agent", "connect", "--all"]);
    expect(orgate(dir, ["doctor"]).status).toBe(0);
  });

  test("exits with 1 on an error, and writes nothing to a read-only home", () => {
    const dir = testHome();
    place(dir, "bob", "reports_to", "gone");
    const before = readdirSync(dir, { recursive: true });
    execFileSync("chmod", ["-R", "a-w", dir]);
    onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", dir]));
    const { status, stdout } = orgate(dir, ["doctor", "--json"]);
    expect(status).toBe(1);
    expect(JSON.parse(stdout).findings.map(({ code }) => code)).toEqual([
      "dangling_manager",
      "guard_missing",
      "soft_identity",
    ]);
    expect(readdirSync(dir, { recursive: true })).toEqual(before);
  });

  test("prints a few of many findings, and exits with 0 on warnings", () => {
    const dir = testHome(generateOrg(60));
    for (let index = 1; index <= 50; index++) setMirror(dir, `agent-${index}`, "department", "elsewhere");
    const { status, stdout } = orgate(dir, ["doctor"]);
    expect(status).toBe(0);
    expect(stdout.match(/elsewhere/g)).toHaveLength(10);
    expect(stdout).toContain("And 40 more");
  });
});

describe("orgate org show", () => {
  test("draws the tree, with every fault in it", () => {
    const dir = testHome();
    place(dir, "ops-lead", "reports_to", "cho");
    setMirror(dir, "bob", "department", "ops");
    setMirror(dir, "ann", "display_name", "Ann\\u001b[2J");
    addRow(dir, "stray", "gone");
    addRow(dir, "auditor");
    write(dir, "agents/intern/agent.toml", "[agent");
    addFolder(dir, "newcomer", "ceo");
    expect(orgate(dir, ["org", "show"]).stdout.split("\n")).toEqual([
      "ceo  Chief",
      "└─ sales-lead  Sales Lead  [sales]",
      "   ├─ ann  Ann\\x1b[2J  [sales]",
      "   │  └─ intern  ! agent.toml is unreadable",
      "   └─ bob  Bob  [sales]  ! agent.toml differs",
      "ops-lead  Ops Lead  [ops]  ! in a loop, reports to cho",
      "└─ cho  小周  [ops]  ! in a loop, reports to ops-lead",
      'stray  ! manager "gone" is missing',
      "auditor  ! also at the top",
      "newcomer  ! not in org.toml",
      "",
      "Agents: 10. orgate doctor explains each ! and how to mend it.",
      "",
    ]);
  });

  test.each([
    ["a BOM and CRLF", '\uFEFF[agent]\r\ndisplay_name = "Robert"\r\n[model]\r\n'],
    ["[agent] last", '[model]\npreferred = "x"\n[agent]\ndisplay_name = "Robert"'],
    ["a heading inside a string", '[agent]\nbio = """\n[model]\n"""\ndisplay_name = "Robert"\n[model]\n'],
    ["[agent] inside a string", 'bio = """\n[agent]\n"""\n[ agent ]\ndisplay_name = "Robert"\n'],
    ["dotted keys", 'agent.display_name = "Robert"\n[model]\n'],
  ])("reads the name from an agent.toml with %s", (_, text) => {
    const dir = testHome();
    write(dir, "agents/bob/agent.toml", text);
    const { agents } = JSON.parse(orgate(dir, ["org", "show", "--json"]).stdout);
    expect(agents[4]).toMatchObject({
      id: "bob",
      display_name: "Robert",
      reports_to: "sales-lead",
      department: "sales",
      depth: 2,
    });
  });

  test("flags an agent.toml that is broken after its [agent] section", () => {
    const dir = testHome();
    write(dir, "agents/bob/agent.toml", '[agent]\ndisplay_name = "Bob"\n[model]\nbroken');
    expect(orgate(dir, ["org", "show"]).stdout).toContain("bob  [sales]  ! agent.toml is unreadable");
  });

  test("prints a chain of thousands in lines of bounded length", () => {
    const dir = testHome();
    for (let level = 1; level <= 3000; level++) addRow(dir, `level-${level}`, level > 1 ? `level-${level - 1}` : "ceo");
    expect(orgate(dir, ["org", "show"]).stdout).toMatch(/^.{90}\(level 3000\) level-3000$/m);
  });

  test("says why when org.toml is broken", () => {
    const dir = testHome();
    write(dir, "org.toml", "schema = 1\n[agents");
    expect(orgate(dir, ["org", "show"])).toMatchObject({ status: 2, stderr: expect.stringContaining("line 2") });
  });
});

describe("orgate org sync", () => {
  test("lists the differences, and writes only with --yes", () => {
    const dir = testHome();
    setMirror(dir, "bob", "department", "ops");
    setMirror(dir, "ann", "department", "legal");
    const before = sharedFiles(dir);
    expect(orgate(dir, ["org", "sync", "--dry-run", "--yes"]).stdout).toMatch(/bob +department +"sales" +"ops"/);
    expect(orgate(dir, ["org", "sync"]).stderr).toContain("--yes");
    expect(sharedFiles(dir)).toEqual(before);

    expect(orgate(dir, ["org", "sync", "--agent", "bob", "--yes"]).status).toBe(0);
    expect(orgate(dir, ["check", "bob", "cho"]).status).toBe(0);
    expect(orgate(dir, ["org", "sync", "--keep-org", "--yes"]).status).toBe(0);
    expect(sharedFiles(dir)["agents/ann/agent.toml"]).not.toContain("legal");
    expect(orgate(dir, ["org", "sync"])).toMatchObject({ status: 0, stdout: "Nothing to change.\n" });
  });

  test("refuses an unknown agent", () => {
    const dir = testHome();
    expect(orgate(dir, ["org", "sync", "--agent", "gone"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('"gone"'),
    });
  });

  test("makes the first org.toml of a home that was never started, from every agent or not at all", () => {
    const dir = testHome();
    const tree = JSON.parse(orgate(dir, ["org", "show", "--json"]).stdout).agents;
    for (const file of ["org.toml", ".org-seeded"]) rmSync(join(dir, file));
    const before = sharedFiles(dir);
    expect(orgate(dir, ["org", "sync", "--dry-run"]).stdout).toMatch(/bob +department +\(no row\) +"sales"/);
    expect(orgate(dir, ["org", "sync"]).status).toBe(2);
    expect(orgate(dir, ["org", "sync", "--agent", "bob", "--yes"]).stderr).toContain("no org.toml yet");
    expect(sharedFiles(dir)).toEqual(before);

    expect(orgate(dir, ["org", "sync", "--yes"]).status).toBe(0);
    expect(JSON.parse(orgate(dir, ["org", "show", "--json"]).stdout).agents).toEqual(expect.arrayContaining(tree));
    expect(orgate(dir, ["org", "sync"]).stdout).toBe("Nothing to change.\n");
  });
});

test("orgate org restore brings back a deleted org.toml", () => {
  const dir = testHome();
  setMirror(dir, "bob", "department", "ops");
  orgate(dir, ["org", "sync", "--yes"]);
  const good = read(dir, "org.toml");
  rmSync(join(dir, "org.toml"));
  expect(orgate(dir, ["org", "restore", "--yes"]).status).toBe(0);
  expect(read(dir, "org.toml")).toBe(good);
});

test.each(["doctor", "org show", "org sync", "org restore"])("an agent may not run %s", (command) => {
  expect(orgate(testHome(), command.split(" "), { env: { DUDUCLAW_AGENT_ID: "ann" } })).toMatchObject({
    status: 2,
    stdout: "",
  });
});
