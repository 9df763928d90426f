import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "@/lib/common/limits";
import { replaceIn, sharedFiles, write } from "../support/home";
import { testHome } from "../support/open-home";
import { orgate } from "../support/processes";

function shell() {
  const [dir, outside] = [testHome(), testHome({ agents: [] })];
  const file = (content) => (write(outside, "upload", content), join(outside, "upload"));
  return { dir, file, run: (...args) => orgate(dir, args), exported: () => orgate(dir, ["org", "export"]).stdout };
}

test("org import shows what it would do, and writes only with --yes", () => {
  const { dir, file, run, exported } = shell();
  const path = file("id,name,manager\nzed,Zed,Ann\nbob,Bob,ceo\n");
  const before = sharedFiles(dir);
  const { status, stdout } = run("org", "import", path, "--dry-run");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /add +zed +Zed, reports to ann.*\nchange +bob +reports_to: sales-lead → ceo\n2 rows: 1 new, 1 changed/,
  );
  expect(run("org", "import", path)).toMatchObject({ status: 2, stderr: expect.stringContaining("--yes") });
  expect(sharedFiles(dir)).toEqual(before);

  expect(run("org", "import", path, "--yes").status).toBe(0);
  expect(exported()).toMatch(/^id,display_name,reports_to,department\n.*\nzed,Zed,ann,\n$/s);
  expect(run("org", "import", file(exported())).stdout).toContain("Nothing to change.");
});

test("org import lists each bad line, and says why a file cannot be read", () => {
  const { dir, file, run } = shell();
  const { status, stderr } = run("org", "import", file("id,manager\na,ghost\nb,b\n"), "--yes");
  expect(status).toBe(2);
  expect(stderr).toMatch(/\n {2}Line 2: .*"ghost".*\n {2}Line 3: .*loop/);
  expect(run("org", "import", join(dir, "none.csv")).stderr).toContain("none.csv cannot be read");
  expect(run("org", "import", file(Buffer.alloc(LIMITS.fileBytes + 1, "a"))).stderr).toContain("16 MiB");
  expect(orgate(dir, ["org", "export"], { env: { DUDUCLAW_AGENT_ID: "ann" } })).toMatchObject({
    status: 2,
    stdout: "",
  });
});

test.for([
  ["y\r", "Saved as change"],
  ["\r", "Nothing was changed"],
  ["\x03", "Nothing was changed"],
  ["\x04", "Nothing was changed"],
])("typing %j at the question gives: %s", ([input, outcome]) => {
  const { dir, file, exported } = shell();
  const env = { NODE_OPTIONS: "--import=data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true" };
  const run = orgate(dir, ["org", "import", file("id\nzed\n")], { env, input });
  expect(run).toMatchObject({ status: 0, stdout: expect.stringContaining(outcome) });
  expect(exported().includes("zed")).toBe(input === "y\r");
});

test("a removed id is refused with the flag that confirms it", () => {
  const { dir, file, run } = shell();
  run("team", "deploy", "retail", "--yes");
  rmSync(join(dir, "agents/retail-stock"), { recursive: true });
  replaceIn(dir, "org.toml", /\[agents.retail-stock\][^[]*/, "");
  run("org", "import", file("id\nzed\n"), "--yes");
  for (const args of [
    ["org", "import", file("id\nretail-stock\n")],
    ["team", "deploy", "retail", "--member", "retail-stock"],
  ]) {
    expect(run(...args, "--dry-run")).toMatchObject({ status: 2, stderr: expect.stringContaining("add --reuse-id") });
    expect(run(...args, "--dry-run", "--reuse-id").status).toBe(0);
  }
});

test("a home with no org.toml yet is neither exported nor previewed as if nobody had a manager", () => {
  const { dir, file, run, exported } = shell();
  for (const name of ["org.toml", ".org-seeded"]) rmSync(join(dir, name));
  const refused = { status: 2, stdout: "", stderr: expect.stringContaining("org sync") };
  expect(run("org", "export")).toMatchObject(refused);
  expect(run("team", "deploy", "retail", "--dry-run", "--yes")).toMatchObject(refused);
  const imported = run("org", "import", file("id,manager\nbob,ceo\n"), "--yes");
  expect(imported).toMatchObject({ status: 0, stdout: expect.stringContaining("sales-lead → ceo") });
  expect(exported()).toContain("ann,Ann,sales-lead,sales\nbob,Bob,ceo,sales\n");
});

test("a long import reports its progress", () => {
  const { file, run } = shell();
  const ids = Array.from({ length: 199 }, (_, index) => `new-${index}`);
  const { stderr } = run("org", "import", file(["id", ...ids].join("\n")), "--yes");
  expect(stderr).toMatch(/^Wrote 20 of 200 files\n.*Wrote 200 of 200 files\n$/s);
});

test("team deploy offers free ids for clashes, and adds a member later", () => {
  const { file, run, exported } = shell();
  const team = 'industry = "vet"\n[front_desk]\nname = "ann"\n[[workers]]\nname = "nurse"\n';
  expect(run("team", "deploy", file(team), "--yes")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--rename ann=ann-2"),
  });
  expect(run("team", "deploy", file(team), "--rename", "ann=desk", "--under", "ceo", "--yes").status).toBe(0);
  const grown = file(`${team}[[workers]]\nname = "groomer"\n`);
  expect(run("team", "deploy", grown, "--rename", "ann=desk", "--member", "groomer", "--yes").status).toBe(0);
  expect(run("team", "deploy", "Retail", "--yes").status).toBe(0);
  expect(exported()).toContain(
    "desk,ann,ceo,vet\nnurse,nurse,desk,vet\ngroomer,groomer,desk,vet\nretail-desk,Store Front Desk,,retail\n",
  );
});

test("team deploy quotes the flags that it offers, and names the built-in teams", () => {
  const { file, run } = shell();
  const team = `industry = "vet"\n[front_desk]\nname = "Al's $(desk)"\n${'[[workers]]\nname = "twin"\n'.repeat(2)}`;
  expect(run("team", "deploy", file(team)).stderr).toContain(`add: --rename 'Al'\\''s $(desk)=al-s-desk'\n`);
  expect(run("team", "deploy", "retial").stderr).toContain("nor a built-in team (retail, healthcare, software)");
  expect(run("team", "deploy", "retail", "--member", "retail-stock", "--under", "ceo").stderr).toContain(
    "cannot be used with",
  );
});
