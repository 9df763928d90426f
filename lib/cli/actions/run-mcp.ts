import { existsSync } from "node:fs";
import { asRefusal } from "@/lib/core/refusals";
import { resolveHome } from "@/lib/files/paths";
import { enclosingRunSocket } from "@/lib/files/sockets";
import { relayMcp } from "@/lib/mcp/relay";
import { serveMcpOnStdio } from "@/lib/mcp/stdio";

/** `orgate mcp`. It reports its own failure, so that it can start without the rest of the command line. */
export async function runMcp(home: string | undefined): Promise<void> {
  const dir = resolveHome(home);
  if (!existsSync(dir)) return fail(`orgate: There is no home at ${dir}. Name one with --home or DUDUCLAW_HOME.`);
  const run = enclosingRunSocket(dir);
  await (run ? relayMcp(run) : serveMcpOnStdio(dir, process.env)).catch((error: unknown) => {
    const refusal = asRefusal(error);
    fail(refusal ? `orgate: ${refusal.message}` : error);
  });
}

function fail(why: unknown): void {
  console.error(why);
  process.exitCode = 2;
}
