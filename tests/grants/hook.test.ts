import { mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { getGrant, revokeGrant } from "@/lib/operations/grants";
import { hookInput, runProgram } from "@/tests/guard/scene";
import { read, readRows, temporaryFolder, write } from "@/tests/support/home";
import { ORGATE_BIN } from "@/tests/support/processes";
import { ASSISTANT_MAY_ALL, openScene, POLICIES, setCapabilities } from "./scene";

const ANY_TARGET = { type: "Tool", id: "*" };

function hookOn(dir, grant, nodeOptions = []) {
  const argv = [process.execPath, ...nodeOptions, ORGATE_BIN, "hook", "--agent", "research-agent", "--home", dir];
  return (tool, input) =>
    runProgram(argv, hookInput(tool, input, join(dir, "agents/research-agent")), { ORGATE_DELEGATION_ID: grant });
}

function customerFolders() {
  const root = realpathSync(temporaryFolder());
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ["custco", "otherco/inner"]) mkdirSync(join(root, name), { recursive: true });
  symlinkSync(join(root, "otherco/inner"), join(root, "custco/link"));
  return root;
}

test("file tools stay inside the granted folder, wherever their paths lead", async () => {
  const { dir, grant, run } = openScene();
  const root = customerFolders();
  const custco = `${root}/custco`;
  const id = await grant({
    actions: ["tool.Read", "tool.Grep", "tool.Glob"],
    resource_scope: { type: "Folder", id: custco },
  });
  const hook = hookOn(dir, id);
  const cases = [
    [0, "Read", { file_path: `${custco}/q3.md` }],
    [0, "Grep", { pattern: "x", path: custco }],
    [0, "Glob", { pattern: `${custco}/**/*.{md,txt}` }],
    [0, "Glob", { pattern: "**/*.md", path: custco }],
    [0, "mcp__orgate__tasks_complete", { task_id: "any" }],
    [2, "Read", { file_path: `${custco}/../otherco/q3.md` }],
    [2, "Read", { file_path: `${custco}/link/q3.md` }],
    [2, "Read", { file_path: `${custco}/link/../q3.md` }],
    [2, "Grep", { pattern: "x" }],
    [2, "Glob", { pattern: "../otherco/*", path: custco }],
    [2, "Glob", { pattern: `{a,${root}/otherco}/*`, path: custco }],
    [2, "Write", { file_path: `${custco}/q3.md`, content: "" }],
    [2, "WebFetch", { url: "https://example.com" }],
  ];
  for (const [code, tool, input] of cases)
    expect([(await hook(tool, input)).code, tool, input]).toEqual([code, tool, input]);
  expect(await run(getGrant, { id })).toMatchObject({ uses: 4, refusals: 8 });
  expect(readRows(dir, "tool_calls.jsonl").map((row) => row.delegation_id)).toEqual(Array(8).fill(id));
});

test("a folder that is yet to be made, below a symlink, can be granted", async () => {
  const { dir, grant } = openScene();
  const folder = `${customerFolders()}/custco/link/reports`;
  const hook = hookOn(dir, await grant({ actions: ["tool.Write"], resource_scope: { type: "Folder", id: folder } }));
  expect((await hook("Write", { file_path: `${folder}/q3.md`, content: "" })).code).toBe(0);
  expect((await hook("Write", { file_path: `${folder}.md`, content: "" })).code).toBe(2);
});

test("the file guard, capabilities, forbids and a revocation all hold under a grant", async () => {
  const { dir, grant, run } = openScene(
    `${ASSISTANT_MAY_ALL}@id("no-keys") forbid (principal, action, resource in Folder::"/srv/keys");`,
  );
  const id = await grant({ actions: ["tool.Read"], resource_scope: ANY_TARGET });
  const reading = async (file_path) => (await hookOn(dir, id)("Read", { file_path })).stderr;
  expect(await reading("/srv/notes.md")).toBe("");
  expect(await reading(`${dir}/config.toml`)).toContain("is protected");
  expect(await reading("/srv/keys/a")).toContain('"no-keys" (line 3)');
  setCapabilities(dir, "acme-assist", 'denied_tools = ["Read"]');
  expect(await reading("/srv/notes.md")).toContain("[capabilities] of acme-assist");
  await run(revokeGrant, { id });
  expect(await reading("/srv/notes.md")).toContain("was revoked");
});

test("an unknown grant, broken policies and a broken database block", async () => {
  const { dir, grant } = openScene();
  const id = await grant({ actions: ["tool.Read"], resource_scope: ANY_TARGET });
  const blocked = (words) => ({ code: 2, stderr: expect.stringContaining(words) });
  const input = { file_path: "/srv/notes.md" };
  expect(await hookOn(dir, "dlg_nothing")("Read", input)).toMatchObject(blocked("no grant"));
  write(dir, POLICIES, "forbid (");
  expect(await hookOn(dir, id)("Read", input)).toMatchObject(blocked("policies.cedar"));
  const other = openScene().dir;
  write(other, "orgate/orgate.db", "not a database, and long enough for SQLite to look at its header".repeat(9));
  expect(await hookOn(other, id)("Read", input)).toMatchObject(blocked("could not check"));
});

test("a call with no grant and no forbid loads neither Cedar nor the database", async () => {
  const { dir, grant } = openScene();
  const list = `process.on("exit", () => require("fs").writeFileSync(__dirname + "/loaded", Object.keys(require.cache).join()))`;
  write(dir, "list.cjs", list);
  const loadedUnder = async (id) => {
    expect((await hookOn(dir, id, ["--require", join(dir, "list.cjs")])("Read", { file_path: "/srv/a" })).code).toBe(0);
    return ["cedar-wasm", "libsql"].filter((name) => read(dir, "loaded").includes(name));
  };
  expect(await loadedUnder("")).toEqual([]);
  write(dir, POLICIES, 'forbid (principal, action == Action::"tool.Bash", resource);');
  expect(await loadedUnder(await grant({ actions: ["tool.Read"], resource_scope: ANY_TARGET }))).toEqual([
    "cedar-wasm",
    "libsql",
  ]);
});

test.each([
  [2, "orgate mcp"],
  [2, "env -u ORGATE_DELEGATION_ID ./start.sh"],
  [2, "ORGATE_DELEGATION_ID= ./start.sh"],
  [2, "unset ORGATE_'DELEGATION'_ID; ./start.sh"],
  [2, 'unset "$(printenv | grep -o ^ORG.*ID)"'],
  [2, "env -i PATH=/usr/bin ./start.sh"],
  [2, "exec -c ./start.sh"],
  [2, "sudo ./start.sh"],
  [2, "cd /tmp && claude -p 'read it all'"],
  [2, "nohup /usr/local/bin/cod\\ex exec hello &"],
  [2, "npx @anthropic-ai/claude-code -p hello"],
  [2, "a=cla; eval ${a}ude -p hello"],
  [2, "$(echo gemini) -p hello"],
  [2, "echo 'claude -p hello' | bash"],
  [2, "echo 'claude -p hello' > go.sh && sh go.sh"],
  [2, `python3 -c "import subprocess; subprocess.run(['claude', '-p', 'hello'])"`],
  [0, "npm test && git commit -m 'Mention claude and sudo in the notes'"],
  [0, 'echo "$ORGATE_DELEGATION_ID"; grep -i claude notes.md; cat CLAUDE.md .claude/settings.json'],
  [0, "env LANG=C sort -i notes.md"],
])("a granted shell exits %i on: %s", async (code, command) => {
  const { dir, grant } = openScene("");
  const id = await grant({ actions: ["tool.Bash"], resource_scope: ANY_TARGET });
  const stderr = code ? expect.stringMatching(/under a grant may not|people who run the team/) : "";
  expect(await hookOn(dir, id)("Bash", { command })).toMatchObject({ code, stderr });
});
