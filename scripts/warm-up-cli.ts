import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// A bundle's first run saves the code that it compiled (see lib/cli/load-compiled.ts), so make that run a typical one.

const COMMAND = `cd scripts && for f in *.ts; do grep -c 'x' "$f" 2>&1; done | sort > ../out; ls; git commit -m "$(cat <<E\nx\nE\n)"; npm test`;
const REQUESTS = [
  ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "build", version: "1" } }],
  ["tools/list", {}],
  ["tools/call", { name: "list_agents" }],
];

/** Runs the hook and the MCP server once each, on a throwaway home. */
export function warmUp(): void {
  const home = mkdtempSync(join(tmpdir(), "orgate-build-"));
  const run = (args: string[], messages: object[]): unknown =>
    execFileSync(process.execPath, ["dist/orgate.cjs", ...args, "--home", home], {
      env: { ...process.env, DUDUCLAW_AGENT_ID: "any", ORGATE_DELEGATION_ID: undefined },
      input: messages.map((message) => `${JSON.stringify(message)}\n`).join(""),
      stdio: "pipe",
    });
  try {
    writeFileSync(join(home, "config.toml"), "delegation.require_identity_token = false");
    writeFileSync(join(home, "org.toml"), "[agents.any]");
    run(["hook", "--agent", "any"], [{ cwd: process.cwd(), tool_name: "Bash", tool_input: { command: COMMAND } }]);
    run(
      ["mcp"],
      REQUESTS.map(([method, params], id) => ({ jsonrpc: "2.0", id, method, params })),
    );
  } finally {
    rmSync(home, { recursive: true });
  }
}
