import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { inHours } from "@/tests/grants/scene";
import { stdioClient } from "@/tests/mcp/client";
import { read, write, writeHome } from "@/tests/support/home";
import { offline } from "@/tests/support/offline";
import { SMALL_ORG } from "@/tests/support/org";
import { ORGATE_BIN } from "@/tests/support/processes";
import { MODEL_PORT } from "./model-apis.mjs";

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

const MODEL = `http://127.0.0.1:${MODEL_PORT}`;

/** How a user would point each at the scripted model, and start it by hand. The rest is left to Orgate. */
const USERS = {
  claude: {
    args: ["-p"],
    env: { ANTHROPIC_BASE_URL: MODEL, ANTHROPIC_API_KEY: "none", CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  },
  codex: {
    args: ["exec", "--skip-git-repo-check"],
    files: {
      // Codex offers apply_patch only to a model that it knows.
      ".codex/config.toml": `model = "gpt-5.5"\nmodel_provider = "scripted"\n[model_providers.scripted]\nname = "scripted"\nbase_url = "${MODEL}"\n`,
    },
  },
  gemini: {
    args: [],
    env: { GOOGLE_GEMINI_BASE_URL: MODEL, GEMINI_API_KEY: "none", GEMINI_MODEL: "scripted" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  },
};

/** A home where `ann`, never connected, has a built-in runner, and `work` has her model make a list of calls. */
async function openTeam(runtime, program) {
  const root = mkdtempSync("/var/tmp/orgate-test-");
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const dir = writeHome(SMALL_ORG, join(root, "home"));
  write(dir, "orgate/settings.toml", `[agents.ann]\nrunner = "${runtime}"\n`);
  const { args, env: signIn, files = {} } = USERS[runtime];
  const HOME = join(root, "user");
  mkdirSync(HOME);
  for (const [name, text] of Object.entries(files)) write(HOME, name, text);
  // Whoever runs the tests may have real keys in their environment.
  const env = { HOME, PATH: `${dirname(program)}:${process.env.PATH}`, ...signIn };
  const manager = await stdioClient(dir, "sales-lead");
  onTestFinished(() => manager.close());

  function withModel(calls, line, options = {}) {
    const script = join(import.meta.dirname, "scripted-run.mjs");
    const { command, args } = offline(process.execPath, script, runtime, JSON.stringify(calls), ...line);
    return JSON.parse(spawnSync(command, args, { env, maxBuffer: 2 ** 26, ...options }).stdout);
  }
  async function dispatch(prompt, calls, delegation_id?) {
    await manager.call("send_to_agent", { agent_id: "ann", prompt, delegation_id });
    const run = withModel(calls, [process.execPath, ORGATE_BIN, "dispatch", "--once", "--json", "--home", dir]);
    expect(JSON.parse(run.stdout).items[0]?.state, run.stdout).toBe("done");
    return run;
  }
  const send = async (prompt) => (await dispatch(prompt, [])).sent;
  async function work(calls, actions?) {
    const terms = { delegate: "ann", actions, resource_scope: { type: "Tool", id: "*" }, expires: inHours(1) };
    const grant = actions && (await manager.call("grants_create", terms)).value.delegation_id;
    return (await dispatch("Do the work.", calls, grant)).answers;
  }
  const sendWithoutOrgate = (input) => withModel([], [program, ...args], { cwd: join(dir, "agents/ann"), input }).sent;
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
    // The guard does not read scripts, so only the sandbox stops this one.
    write(dir, "agents/ann/look.sh", "cat ../../identity.key || echo The key is not there");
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
      shell("sh look.sh"),
      orgateTool("send_to_agent", { agent_id: "bob", prompt: "Ship it" }),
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
      expect.stringMatching(/protected as your contract|has not been read/),
      says("The key is not there"),
      says("queued"),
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
