// `start-run CONFINEMENT`: starts a run as the dispatcher does, from a process that a test can give any user and HOME.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync } from "node:fs";
import { confine, environmentFor } from "@/lib/sandbox";

const run = JSON.parse(process.argv[2]!);
const confined = await confine(run).catch((error) => {
  console.error(error.code ?? error);
  process.exit(70);
});
const [program = "", ...args] = confined.command;
const child = spawn(program, args, {
  env: environmentFor(run) as NodeJS.ProcessEnv,
  detached: true,
  // The last stands for one that the server's own parent left open.
  stdio: [0, 1, 2, openSync(`${run.home}/inherited`, "a"), openSync(run.home, "r")],
});
process.on("SIGTERM", () => process.kill(-child.pid!, "SIGTERM"));
confined.broken.addEventListener("abort", () => {
  process.kill(-child.pid!, "SIGKILL");
  console.error(confined.broken.reason.code);
});
const [code] = await once(child, "exit");
await confined.cleanUp();
process.exit(code ?? 71);
