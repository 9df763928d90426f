import { mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { hashLine } from "@/lib/audit/lines";
import { withLock } from "@/lib/files/lock";
import { ORGATE_BIN } from "../support/processes";
import { agentToml, hookCommand, hookInput, makeScene, runHook, runProgram, type Scene } from "./scene";

let scene: Scene;
beforeEach(() => void (scene = makeScene()));
afterEach(() => scene.remove());

const call = (tool, input) => runHook(scene, hookInput(tool, input, scene.own));
const bash = (command) => call("Bash", { command });
const write = (file_path, content = "x") => call("Write", { file_path, content });
const logLines = () => readFileSync(join(scene.home, "tool_calls.jsonl"), "utf8").split("\n").filter(Boolean);

describe("a block", () => {
  test("says what is protected and the proper way to change it", async () => {
    expect((await write("../../org.toml")).stderr).toMatch(/org\.toml is protected as the org chart.*agent_update/);
    expect((await write("../bob/notes.md")).stderr).toMatch(/other agents' files.*send_to_agent/);
    const promoted = await write("agent.toml", agentToml("ann").replace('"chief"', '""'));
    expect(promoted.stderr).toMatch(/it changes agent\.reports_to\. .*display_name/);
  });

  test("leaves one chained row, without the command; a pass leaves none", async () => {
    await bash("git status");
    await bash("echo s3cret >> ../../org.toml");
    await call("Read", { file_path: "../bob/notes.md" });
    const lines = logLines();
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      { agent_id: "ann", tool_name: "org_placement_denied", path_kind: "Bash", target: "org.toml", success: false },
      { tool_name: "access_denied", path_kind: "Read", target: "agents/bob/notes.md", _prev_hash: hashLine(lines[0]) },
    ]);
    expect(lines.join()).not.toContain("s3cret");
  });

  test("is the same for a colleague that exists and one that does not", async () => {
    const [real, missing] = await Promise.all([bash("cat ../bob/notes.md"), bash("cat ../eve/notes.md")]);
    expect(missing.stderr).toBe(real.stderr.replace("/bob/", "/eve/"));
  });

  test("never quotes agent.toml", async () => {
    const { code, stderr } = await write("agent.toml", `${agentToml("ann")}token = s3cret\n`);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/not valid TOML at line 23/)]);
    expect(stderr + logLines().join()).not.toContain("s3cret");
  });

  test("stands while another program holds the audit lock", async () => {
    const outcome = await withLock(scene.home, "tool_calls.jsonl.lock", () => write("../../org.toml"));
    expect(outcome).toMatchObject({ code: 2, stderr: expect.stringContaining("could not be logged") });
  });
});

describe("the hook's own failures block", () => {
  test("input that never ends, and a command that would take for ever to follow", async () => {
    const loops = `${"for a in 0 1 2 3 4 5 6 7 8 9; do ".repeat(12)} true ${"; done".repeat(12)}`;
    expect(await Promise.all([runHook(scene, null), bash(loops)])).toMatchObject([
      { code: 2, stderr: expect.stringContaining("never ended") },
      { code: 2, stderr: expect.stringContaining("took too long") },
    ]);
  });

  test("input over the limits, while large content within them passes", async () => {
    const MiB = 1024 * 1024;
    expect((await write("big.txt", "line\n".repeat(3 * MiB))).code).toBe(0);
    expect((await write("big.txt", "x".repeat(16 * MiB + 1))).stderr).toContain("over the limit");
    expect((await bash(`echo ${"x".repeat(MiB)}`)).stderr).toContain("over the limit");
  });

  test.each(["", "--agent ../bob", "--agent ann --hoem /", "--agent=ann --home=/no/such"])(
    "the arguments %j",
    async (args) => {
      const input = hookInput("Bash", { command: "true" }, scene.own);
      const argv = [process.execPath, ORGATE_BIN, "hook", ...args.split(" ").filter(Boolean)];
      const outcome = await runProgram(argv, input, { HOME: scene.user });
      expect(outcome).toMatchObject({ code: 2, stderr: expect.stringMatching(/must be run as|no home folder/) });
    },
  );
});

describe("unusual homes", () => {
  test("a custom home is guarded with an empty environment", async () => {
    const home = join(scene.root, "our team");
    renameSync(scene.home, home);
    const run = (command) =>
      runProgram(hookCommand({ ...scene, home }), hookInput("Bash", { command }, join(home, "agents/ann")), {});
    expect((await run("cat agent.toml 2>/dev/null")).code).toBe(0);
    expect((await run("rm ../../org.toml")).code).toBe(2);
  });

  test("files and folders that are symlinks out of the home keep their zones", async () => {
    mkdirSync(join(scene.root, "elsewhere"));
    for (const name of ["config.toml", "agents/bob", "agents/ann"]) {
      const moved = join(scene.root, "elsewhere", name.replace("agents/", ""));
      renameSync(join(scene.home, name), moved);
      symlinkSync(moved, join(scene.home, name));
    }
    const codes = async (paths) => (await Promise.all(paths.map((path) => write(path)))).map(({ code }) => code);
    const blocked = [`${scene.root}/elsewhere/config.toml`, `${scene.home}/agents/bob/notes.md`, ".mcp.json"];
    expect(await codes(blocked)).toEqual([2, 2, 2]);
    expect(await codes(["notes.md", `${scene.root}/elsewhere/other.md`])).toEqual([0, 0]);
    expect((await bash(`rm ${scene.home}/config.toml`)).code).toBe(2);
    expect((await bash(`rm ${scene.home}/agents/ann`)).code).toBe(2);
  });

  test("pointing its worktree at a colleague gains an agent nothing", async () => {
    rmSync(join(scene.home, "worktrees/ann"), { recursive: true });
    symlinkSync("../agents/bob", join(scene.home, "worktrees/ann"));
    expect((await write(`${scene.home}/worktrees/ann/notes.md`)).code).toBe(2);
  });

  test("an agent.toml saved on Windows can still be edited", async () => {
    writeFileSync(join(scene.own, "agent.toml"), `\uFEFF${agentToml("ann").replaceAll("\n", "\r\n")}`);
    const edit = (old_string, new_string) => call("Edit", { file_path: "agent.toml", old_string, new_string });
    expect((await edit("[heartbeat]\nenabled = false", "[heartbeat]\nenabled = true")).code).toBe(0);
    expect((await edit('"chief"\ndepartment', '""\ndepartment')).code).toBe(2);
  });
});

test("many branches and a long loop over real files still pass", async () => {
  for (let index = 0; index < 300; index++) writeFileSync(join(scene.own, `build/${index}.js`), "");
  const flags = Array.from({ length: 20 }, (_, index) => `if [ -f ${index} ]; then v${index}=1; fi`).join("\n");
  const loop = 'for f in build/*.js; do if [ -s "$f" ]; then last=$f; fi; cp "$f" "$f.bak"; done; cat "$last"';
  expect(await bash(`${flags}\n${loop}`)).toMatchObject({ code: 0, stderr: "" });
});
