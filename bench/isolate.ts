import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { offline } from "@/tests/support/offline";

// DuDuClaw looks for updates, so a benchmark that has it starts over in a network namespace with only loopback.
if (process.env.DUDUCLAW_BIN && Object.keys(networkInterfaces()).length > 1) {
  const { command, args } = offline(process.execPath, ...process.execArgv, ...process.argv.slice(1));
  process.exit(spawnSync(command, args, { stdio: "inherit" }).status ?? 1);
}
