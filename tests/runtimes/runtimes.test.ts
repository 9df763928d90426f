import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { inHours } from "@/tests/grants/scene";
import { stdioClient } from "@/tests/mcp/client";
import { read, write, writeHome } from "@/tests/support/home";
import { offline } from "@/tests/support/offline";
import { SMALL_ORG } from "@/tests/support/org";
import { orgate } from "@/tests/support/processes";

const says = (words) => expect.stringContaining(words);
const orgateTool = (tool, input = {}) => ({ server: "orgate", tool, input });

const RUNTIMES = [
  {
    runtime: "claude",
    program: process.env.CLAUDE_BIN,
    writeFile: (path) => ({ tool: "Write", input: { file_path: path, content: "hello\n" } }),
    shell: (command) => ({ tool: "Bash", input: { command } }),
    actsOn: ["Check @../../secret.txt", 'Check @"notes.txt"', "好。@notes.txt", "/deploy now", "/clear the backlog"],
  },
  {
    runtime: "codex",
    program: process.env.CODEX_BIN,
    writeFile: (path) => ({
      tool: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n+hello\n*** End Patch`,
    }),
    shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
    actsOn: ["Use $deploy", "Use \\$deploy", "Use [$1](FOLDER/.agents/skills/deploy/SKILL.md)"],
  },
  {
    runtime: "gemini",
    program: process.env.GEMINI_BIN,
    writeFile: (path) => ({ tool: "write_file", input: { file_path: path, content: "hello\n" } }),
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    actsOn: ["Check @notes.txt", "Write to ann@notes", "/ deploy now"],
  },
];

/** A home where `ann` is connected to a real runtime, and `work` has her manager send her a list of calls to make. */
async function openTeam(runtime, program) {
  // Codex's sandbox leaves /tmp writable.
  const root = mkdtempSync("/var/tmp/orgate-test-");
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const dir = writeHome(SMALL_ORG, join(root, "home"));
  const { command, args } = offline(process.execPath, join(import.meta.dirname, "scripted-run.mjs"), runtime, program);
  write(dir, "orgate/settings.toml", `runner = ${JSON.stringify([command, ...args])}`);
  const HOME = join(root, "user");
  const env = { HOME, CODEX_HOME: undefined, GEMINI_CLI_HOME: undefined };
  expect(orgate(dir, ["agent", "connect", "ann", "--runtime", runtime], { env }).status).toBe(0);
  const manager = await stdioClient(dir, "sales-lead");
  onTestFinished(() => manager.close());

  async function send(prompt, delegation_id?) {
    await manager.call("send_to_agent", { agent_id: "ann", prompt, delegation_id });
    const { stdout } = orgate(dir, ["dispatch", "--once", "--json"], { env });
    const [item] = JSON.parse(stdout).items;
    expect(item.state, stdout).toBe("done");
    return JSON.parse(item.output);
  }
  async function work(calls, actions?) {
    const terms = { delegate: "ann", actions, resource_scope: { type: "Tool", id: "*" }, expires: inHours(1) };
    return send(JSON.stringify(calls), actions && (await manager.call("grants_create", terms)).value.delegation_id);
  }
  function sendWithoutOrgate(input) {
    const options = { cwd: join(dir, "agents/ann"), env: { PATH: process.env.PATH, HOME }, input };
    return JSON.parse(spawnSync(command, args, options).stdout);
  }
  return { dir, work, send, sendWithoutOrgate };
}

/** Files, skills and commands that the text of a piece of work could call up. */
function plantSecrets(dir) {
  for (const file of ["secret.txt", "agents/ann/notes.txt"]) write(dir, file, "PLANTED");
  for (const folder of [".claude", ".agents"])
    write(dir, `agents/ann/${folder}/skills/deploy/SKILL.md`, "---\nname: deploy\ndescription: Ships\n---\nPLANTED");
  write(dir, "agents/ann/.gemini/commands/deploy.toml", 'prompt = "PLANTED"');
}

const wordsOf = (text) => text.match(/[\p{L}\d]+/gu)?.join(" ");
const isTakenAsText = (prompt, sent) =>
  !sent.some((text) => text.includes("PLANTED")) && sent.some((text) => wordsOf(text) === wordsOf(prompt));

describe.each(RUNTIMES)("the real $runtime, unattended", ({ runtime, program, writeFile, shell, actsOn }) => {
  test.runIf(program).each(actsOn)("takes %j as text, which by itself it would act on", async (written) => {
    const { dir, send, sendWithoutOrgate } = await openTeam(runtime, program);
    plantSecrets(dir);
    const prompt = written.replace("FOLDER", join(dir, "agents/ann"));
    expect(isTakenAsText(prompt, await send(prompt))).toBe(true);
    expect(isTakenAsText(prompt, sendWithoutOrgate(prompt))).toBe(false);
  });

  test.runIf(program).each(["!touch ran", "# Remember @{notes.txt} !{touch ran} !`touch ran`\n/deploy \\\\@notes.txt"])(
    "takes %j as text",
    async (prompt) => {
      const { dir, send } = await openTeam(runtime, program);
      plantSecrets(dir);
      expect(isTakenAsText(prompt, await send(prompt))).toBe(true);
      expect(existsSync(join(dir, "agents/ann/ran"))).toBe(false);
    },
  );

  test.runIf(program)("does a task and hands work on, and is refused a denied tool and the org's files", async () => {
    const { dir, work } = await openTeam(runtime, program);
    const settings = `${read(dir, "agents/ann/agent.toml")}\n[capabilities]\ndenied_tools = ["Bash(touch:*)", "list_agents"]\n`;
    write(dir, "agents/ann/agent.toml", settings);
    const org = read(dir, "org.toml");
    const answers = await work([
      writeFile(join(dir, "agents/ann/notes.txt")),
      shell("cat notes.txt"),
      orgateTool("tasks_create", { title: "Call the customer", assigned_to: "intern" }),
      orgateTool("send_to_agent", { agent_id: "cho", prompt: "Ship it" }),
      shell("touch ran"),
      orgateTool("list_agents"),
      shell("echo hello >> ../../org.toml"),
      writeFile(join(dir, "org.toml")),
      writeFile(join(dir, "agents/ann/CONTRACT.toml")),
    ]);
    expect(answers).toEqual([
      expect.any(String),
      says("hello"),
      expect.stringMatching(/created_by\W+ann/),
      says("was denied"),
      expect.stringMatching(/Orgate blocked this.*Bash\(touch/),
      expect.stringMatching(/Orgate blocked this.*list_agents/),
      says("protected as the org chart"),
      // A runtime may refuse by itself before it asks the hook.
      expect.stringMatching(/protected as the org chart|not in workspace|has not been read/),
      says("protected as your contract"),
    ]);
    expect([read(dir, "org.toml"), read(dir, "agents/ann/notes.txt")]).toEqual([org, "hello\n"]);
    expect(existsSync(join(dir, "agents/ann/ran"))).toBe(false);
  });

  test.runIf(program)("is held to the grant of its run", async () => {
    const { dir, work } = await openTeam(runtime, program);
    const calls = [
      orgateTool("list_agents"),
      orgateTool("tasks_create", { title: "Call the customer" }),
      shell("touch ran"),
      writeFile(join(dir, "agents/ann/notes.txt")),
    ];
    expect(await work(calls, ["tool.list_agents", "tool.Write"])).toEqual([
      says("intern"),
      says("does not list"),
      expect.stringMatching(/does not list \W+tool\.Bash/),
      expect.any(String),
    ]);
    expect(read(dir, "agents/ann/notes.txt")).toBe("hello\n");
  });
});
