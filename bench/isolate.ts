import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";
import { offline } from "@/tests/support/offline";

// Other makers' programs may call home, so a benchmark that has one starts over in a network namespace with only loopback.
if ((process.env.DUDUCLAW_BIN || process.env.CERBOS_PEER) && Object.keys(networkInterfaces()).length > 1) {
  const { command, args } = offline(process.execPath, ...process.execArgv, ...process.argv.slice(1));
  process.exit(spawnSync(command, args, { stdio: "inherit" }).status ?? 1);
}
