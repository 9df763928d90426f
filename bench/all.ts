// `npm run bench [NAME…]`: every comparison, one after another. Set DUDUCLAW_BIN for those against DuDuClaw.
import { spawnSync } from "node:child_process";
import { join } from "node:path";

const BENCHMARKS = [
  "pages",
  "changes",
  "mcp",
  "decision-api",
  "cerbos",
  "heavy-jobs",
  "hook",
  "sandbox",
  "grants",
  "audit",
  "import",
  "org-show",
  "history",
  "dispatch",
  "growth",
  "year-old",
];

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : BENCHMARKS) {
  console.log(`\n## ${name}\n`);
  const { status } = spawnSync(process.execPath, [...process.execArgv, join(import.meta.dirname, `${name}.ts`)], {
    stdio: "inherit",
  });
  if (status !== 0) process.exitCode = 1;
}
