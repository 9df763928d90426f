import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ORGATE_BIN } from "../support/processes";

export function agentToml(id: string): string {
  return `[agent]
name = "${id}"
display_name = "Name of ${id}"
role = "specialist"
status = "active"
trigger = "@${id}"
reports_to = "chief"
department = "sales"
icon = "🤖"

[capabilities]
# reviewed in March
denied_tools = ["mcp__crm__export"]

[heartbeat]
enabled = false

[permissions]
can_create_agents = false

[evolution]
max_silence_hours = 12.0
`;
}

export type Scene = { root: string; user: string; home: string; own: string; project: string; remove: () => void };

/** A user's folder with a home in it. The agent under test is `ann`; `bob` is a colleague. */
export function makeScene(): Scene {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "orgate-guard-")));
  const user = join(root, "user");
  const home = join(user, ".duduclaw");
  const own = join(home, "agents/ann");
  const project = join(root, "project");
  const fill = (folder: string, files: Record<string, string>): void => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
  };
  const empty = (names: string): Record<string, string> =>
    Object.fromEntries(names.split(" ").map((name) => [name, ""]));

  fill(user, { ".claude/settings.json": "{}", ".bashrc": "" });
  fill(project, empty("package.json config.toml src/index.ts .mcp.json .claude/settings.json"));
  fill(home, {
    ...empty(".org-seeded tool_calls.jsonl security_audit.jsonl bus_queue.jsonl orgate/policies.cedar"),
    ...empty("shared/handbook.md shared/prices.csv skills/report/run.py attachments/photo.png"),
    ...empty("worktrees/ann/main.ts worktrees/bob/main.ts worktrees/wt-ann-calm-fox/a worktrees/wt-ann-x-calm-fox/a"),
    ...empty("agents/bob/notes.md agents/bob/.mcp.json agents/ann-x/notes.md"),
    "agents/bob/agent.toml": agentToml("bob"),
    "org.toml": 'schema = 1\n\n[agents.ann]\nreports_to = "chief"\ndepartment = "sales"\n',
    "config.toml": '[delegation]\npolicy = "department"\n',
    "identity.key": "k".repeat(32),
  });
  fill(own, {
    ...empty("notes.md SOUL.md CONTRACT.toml data.json app.log src/app.ts src/util.ts build/out.js template/README.md"),
    ...empty(".claude/skills/tidy/run.sh .claude/worktrees/fix/app.js bad-template/agent.toml"),
    "agent.toml": agentToml("ann"),
    ".mcp.json": "{}",
    ".claude/settings.json": "{}",
  });
  mkdirSync(join(own, "links"));
  const links = {
    peer: "../../bob",
    org: "../../../org.toml",
    dangling: "../../bob/new.md",
    project,
    settings: "../agent.toml",
    loop: "loop",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(own, "links", name));
  symlinkSync(home, join(root, "shortcut"));
  return { root, user, home, own, project, remove: () => rmSync(root, { recursive: true, force: true }) };
}

export type Outcome = { code: number | null; stdout: string; stderr: string };

/** Runs a hook as Claude Code does. With no input, standard input is left open. */
export function runProgram(argv: string[], input: string | null, env: Record<string, string>): Promise<Outcome> {
  const child = spawn(argv[0]!, argv.slice(1), { env: env as NodeJS.ProcessEnv });
  const outcome = { stdout: "", stderr: "" };
  child.stdout.on("data", (chunk) => (outcome.stdout += chunk));
  child.stderr.on("data", (chunk) => (outcome.stderr += chunk));
  // A hook may refuse its input before all of it is written.
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...outcome }));
  });
}

export function hookCommand({ home }: Scene): string[] {
  return [process.execPath, ORGATE_BIN, "hook", "--agent", "ann", "--home", home];
}

export function runHook(scene: Scene, input: string | null): Promise<Outcome> {
  return runProgram(hookCommand(scene), input, { HOME: scene.user });
}

export function hookInput(tool: string, input: object, cwd: string): string {
  return JSON.stringify({ session_id: "s", hook_event_name: "PreToolUse", cwd, tool_name: tool, tool_input: input });
}
