// Scores the hook on the table of cases, and times allowed calls against a bare `node -e 0`.
// usage: tsx bench/hook.ts [RUNS=100] [AGENTS=10000]. With DUDUCLAW_BIN set, DuDuClaw's hook runs beside it.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CASES, inputOf } from "@/tests/guard/cases";
import { agentToml, hookCommand, hookInput, makeScene } from "@/tests/guard/scene";

const [runs = 100, agents = 10_000] = process.argv.slice(2).map(Number);
const scene = makeScene();
// Nothing is inherited: a variable such as NODE_EXTRA_CA_CERTS slows Node's own start and would flatter the ratio.
const env = { HOME: scene.user, DUDUCLAW_HOME: scene.home } as unknown as NodeJS.ProcessEnv;

const hooks = new Map([["Orgate", hookCommand(scene)]]);
const duduclaw = process.env.DUDUCLAW_BIN;
if (duduclaw) hooks.set("DuDuClaw", [duduclaw, "hook", "agent-file-guard", "--agent", "ann"]);

function run([program, ...args]: string[], input: string): { status: number | null; ms: number } {
  const start = performance.now();
  const { status } = spawnSync(program!, args, { input, env, cwd: scene.own });
  return { status, ms: performance.now() - start };
}

function score(command: string[]): Record<string, string> {
  const right = (blocked: boolean): string => {
    const cases = CASES.filter((each) => each.blocked === blocked);
    const correct = cases.filter((each) => (run(command, inputOf(each, scene)).status === 2) === blocked);
    return `${correct.length} / ${cases.length}`;
  };
  return { "ordinary work passed": right(false), "forbidden calls blocked": right(true) };
}

/** The programs take turns, so that a busy moment slows them all alike. */
function time(input: string): Record<string, string> {
  const programs = [["node -e 0", [process.execPath, "-e", "0"]] as [string, string[]], ...hooks];
  const samples = programs.map((): number[] => []);
  for (let round = 0; round < runs; round++) {
    programs.forEach(([name, command], index) => {
      const { status, ms } = run(command, input);
      if (status !== 0) throw new Error(`${name} did not allow ${input}`);
      samples[index]!.push(ms);
    });
  }
  const medians = samples.map((times) => times.sort((a, b) => a - b)[times.length >> 1]!);
  const cell = (ms: number): string => `${ms.toFixed(1)} ms, ${(ms / medians[0]!).toFixed(2)}x`;
  return Object.fromEntries(programs.map(([name], index) => [name, cell(medians[index]!)]));
}

function timeAllowedCalls(): Record<string, Record<string, string>> {
  const call = (tool: string, input: object): Record<string, string> => time(hookInput(tool, input, scene.own));
  return {
    Read: call("Read", { file_path: join(scene.own, "notes.md") }),
    Write: call("Write", { file_path: join(scene.own, "src/app.ts"), content: "export {};\n".repeat(200) }),
    "Bash, simple": call("Bash", { command: "git status" }),
    "Bash, compound": call("Bash", {
      command: 'cd src && for f in *.ts; do grep -c x "$f"; done | sort > ../counts.txt',
    }),
    "Edit of agent.toml": call("Edit", {
      file_path: join(scene.own, "agent.toml"),
      old_string: "Name of ann",
      new_string: "Ann",
    }),
  };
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
  console.log(`Median of ${runs} runs, 3 agents`);
  console.table(timeAllowedCalls());
  addAgents();
  console.log(`Median of ${runs} runs, ${agents} more agents`);
  console.table(timeAllowedCalls());
} finally {
  scene.remove();
}
