// What confinement adds to a run, against the `srt` command of @anthropic-ai/sandbox-runtime under like rules.
// Name that in SRT_BIN. It needs socat and ripgrep.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { confine, environmentFor } from "@/lib/sandbox";
import { write } from "@/tests/support/home";
import { generateOrg } from "@/tests/support/org";
import { race, report, round, withHome } from "./measure";

const SRT = process.env.SRT_BIN;
const COMMAND = [
  "sh",
  "-c",
  "test -r agent.toml && touch done && if test -r ../../org.toml; then echo open; else echo held; fi",
];

for (const size of [10, 1000]) {
  await withHome(size, "balanced", async (home) => {
    const agent = generateOrg(size, "balanced").agents.at(-1)!.id;
    const cwd = join(home, "agents", agent);
    const filesystem = { denyRead: [home], allowRead: [cwd], allowWrite: [cwd], denyWrite: [join(cwd, "agent.toml")] };
    write(home, "srt.json", JSON.stringify({ filesystem, network: { allowedDomains: [], deniedDomains: [] } }));
    write(home, "user/.claude/.credentials.json", '{"claudeAiOauth":{"accessToken":"none"}}');
    process.env.CLAUDE_CONFIG_DIR = join(home, "user/.claude");

    async function run([program = "", ...args]: string[], expected: string): Promise<void> {
      const { stdout } = await promisify(execFile)(program, args, {
        cwd,
        env: environmentFor({}) as NodeJS.ProcessEnv,
      });
      assert.equal(stdout.trim(), expected);
    }
    const { bare, ours, srt } = await race(21, {
      bare: () => run(COMMAND, "open"),
      async ours() {
        const { command, cleanUp } = await confine({ home, agent, command: COMMAND, runtime: "claude" });
        await run(command, "held");
        await cleanUp();
      },
      srt: () => SRT && run([SRT, "--settings", join(home, "srt.json"), "-c", COMMAND[2]!], "held"),
    });
    const what = `Added to a run, with set-up and clean-up, ${round(size)} agents`;
    if (SRT) report(what, { ours: ours - bare, theirs: srt - bare, against: "srt", atMostTimes: 0.2 });
    else console.log(`| ${what} | ${round(ours - bare)} ms | set SRT_BIN to compare |`);
  });
}
