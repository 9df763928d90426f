// Times `orgate org show` against DuDuClaw's, start-up included. usage: tsx bench/org-show.ts [AGENTS=10000] [ROUNDS=9]
import { spawnSync } from "node:child_process";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { ORGATE_BIN } from "@/tests/support/processes";
import { race, round, withHome } from "./measure";

const [agents = 10_000, rounds = 9] = process.argv.slice(2).map(Number);

await withHome(agents, "balanced", async (dir) => {
  const env = { PATH: process.env.PATH, HOME: dir, DUDUCLAW_HOME: dir } as unknown as NodeJS.ProcessEnv;
  function show(program: string, ...args: string[]): void {
    const { stdout, stderr } = spawnSync(program, [...args, "org", "show"], { env, maxBuffer: 2 ** 28 });
    if (!stdout.includes(`agent-${agents - 1}`)) throw new Error(`${program} did not list every agent: ${stderr}`);
  }
  const { ours, theirs } = await race(rounds, {
    ours: () => show(process.execPath, ORGATE_BIN),
    theirs: () => DUDUCLAW_BIN && show(DUDUCLAW_BIN),
  });
  const what = `\`org show\`, ${agents.toLocaleString("en")} agents`;
  // It has no goal: it reads every agent.toml whole, to flag just what a decision would find unreadable.
  console.log(`| ${what} | ${round(ours)} ms | ${DUDUCLAW_BIN ? `DuDuClaw: ${round(theirs)} ms` : ""} | | |`);
});
