// Scores the hook on the table of cases, and times allowed calls: alone against a bare `node -e 0`, and as installed,
// with Orgate running, against DuDuClaw's.
// usage: tsx bench/hook.ts [RUNS=100] [AGENTS=10000]. With DUDUCLAW_BIN set, DuDuClaw's hook runs beside it.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { hookCommand as installedCommand } from "@/lib/home/connect/hook";
import { preparePolicies } from "@/lib/home/prepared-policies";
import { CASES, inputOf } from "@/tests/guard/cases";
import { agentToml, hookCommand, hookInput, makeScene } from "@/tests/guard/scene";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { write } from "@/tests/support/home";
import { startServer } from "@/tests/support/processes";
import { race, report, round } from "./measure";

const [runs = 100, agents = 10_000] = process.argv.slice(2).map(Number);
const scene = makeScene();
// Nothing is inherited: a variable such as NODE_EXTRA_CA_CERTS slows Node's own start and would flatter the ratio.
const env = { HOME: scene.user, DUDUCLAW_HOME: scene.home } as unknown as NodeJS.ProcessEnv;

const hooks = new Map([["Orgate", hookCommand(scene)]]);
if (DUDUCLAW_BIN) hooks.set("DuDuClaw", [DUDUCLAW_BIN, "hook", "agent-file-guard", "--agent", "ann"]);

function run([program, ...args]: string[], input: string): number | null {
  return spawnSync(program!, args, { input, env, cwd: scene.own }).status;
}

function score(command: string[]): Record<string, string> {
  const right = (blocked: boolean): string => {
    const cases = CASES.filter((each) => each.blocked === blocked);
    const correct = cases.filter((each) => (run(command, inputOf(each, scene)) === 2) === blocked);
    return `${correct.length} / ${cases.length}`;
  };
  return { "ordinary work passed": right(false), "forbidden calls blocked": right(true) };
}

const ALLOWED: Record<string, [tool: string, input: object]> = {
  Read: ["Read", { file_path: join(scene.own, "notes.md") }],
  Write: ["Write", { file_path: join(scene.own, "src/app.ts"), content: "export {};\n".repeat(200) }],
  "git status": ["Bash", { command: "git status" }],
  "a loop and a pipe": ["Bash", { command: 'cd src && for f in *.ts; do grep -c x "$f"; done | sort > ../counts.txt' }],
  "Edit of agent.toml": [
    "Edit",
    { file_path: join(scene.own, "agent.toml"), old_string: "Name of ann", new_string: "Ann" },
  ],
};

async function timeAllowedCalls(size: number, calls = ALLOWED): Promise<void> {
  for (const [name, [tool, toolInput]] of Object.entries(calls)) {
    const input = hookInput(tool, toolInput, scene.own);
    const allow = (command: string[]) => (): void => {
      if (run(command, input) !== 0) throw new Error(`${command.join(" ")} did not allow ${name}`);
    };
    const programs = [["bare", [process.execPath, "-e", "0"]] as [string, string[]], ...hooks];
    const times = await race(runs, Object.fromEntries(programs.map(([name, command]) => [name, allow(command)])));
    const beside = DUDUCLAW_BIN ? ` (DuDuClaw: ${round(times.DuDuClaw!)} ms)` : "";
    report(`Hook, ${name}, ${size} agents${beside}`, {
      ours: times.Orgate!,
      theirs: times.bare!,
      against: "node -e 0",
      atMostTimes: 1.3,
    });
  }
}

/** Each command as a runtime starts it, through a shell. */
async function timeWithOrgateRunning(size: number): Promise<void> {
  const installed = installedCommand({ dir: scene.home, agent: "ann", runtime: "claude" });
  const commands = { Orgate: installed, ...(DUDUCLAW_BIN && { DuDuClaw: hooks.get("DuDuClaw")!.join(" ") }) };
  const server = await startServer(scene.home);
  try {
    if (run(["/bin/sh", "-c", installed], hookInput("Bash", { command: "rm ../../org.toml" }, scene.own)) !== 2)
      throw new Error("The installed command let org.toml be removed");
    for (const [name, [tool, toolInput]] of Object.entries(ALLOWED)) {
      const allow = (command: string) => (): void => {
        if (run(["/bin/sh", "-c", command], hookInput(tool, toolInput, scene.own)) !== 0)
          throw new Error(`${command} did not allow ${name}`);
      };
      const times = await race(
        runs,
        Object.fromEntries(Object.entries(commands).map(([who, command]) => [who, allow(command)])),
      );
      const what = `Hook with Orgate running, ${name}, ${size} agents`;
      if (DUDUCLAW_BIN)
        report(what, { ours: times.Orgate!, theirs: times.DuDuClaw!, against: "DuDuClaw", timesFaster: 2 });
      else console.log(`| ${what} | ${round(times.Orgate!)} ms | Set DUDUCLAW_BIN to compare | | |`);
    }
  } finally {
    await server.stop();
  }
}

function addAgents(): void {
  for (let index = 0; index < agents; index++) {
    const id = `agent-${index}`;
    mkdirSync(join(scene.home, "agents", id));
    writeFileSync(join(scene.home, "agents", id, "agent.toml"), agentToml(id));
    appendFileSync(join(scene.home, "org.toml"), `\n[agents.${id}]\nreports_to = "ann"\ndepartment = "sales"\n`);
  }
}

try {
  console.table(Object.fromEntries([...hooks].map(([name, command]) => [name, score(command)])));
  await timeAllowedCalls(3);
  await timeWithOrgateRunning(3);
  for (const [name, tool] of [
    ["a forbid on another tool", "WebFetch"],
    ["a forbid that Cedar must test", "Read"],
  ]) {
    const forbid = `forbid (principal, action == Action::"tool.${tool}", resource) when { context.input has secret };`;
    preparePolicies(scene.home, [forbid]);
    write(scene.home, FILES.policies, forbid);
    await timeAllowedCalls(3, { [`Read, with ${name}`]: ALLOWED.Read! });
  }
  rmSync(join(scene.home, FILES.policies));
  addAgents();
  await timeAllowedCalls(3 + agents);
  await timeWithOrgateRunning(3 + agents);
} finally {
  scene.remove();
}
