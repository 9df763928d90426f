import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

// DuDuClaw looks for updates, so a benchmark that has it starts over in a network namespace with only loopback.
if (process.env.DUDUCLAW_BIN && Object.keys(networkInterfaces()).length > 1) {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const inside = ["sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...again];
  process.exit(
    spawnSync("unshare", [process.getuid?.() === 0 ? "-n" : "-rn", ...inside], { stdio: "inherit" }).status ?? 1,
  );
}
