import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { read, writeHome } from "@/tests/support/home";
import { SMALL_ORG } from "@/tests/support/org";
import { startServer, type Server } from "@/tests/support/processes";

/** One home and one running server for all the tests of a file. */
export function servedHome(org = SMALL_ORG, prepare = (_dir: string) => {}) {
  const served = { dir: "", server: undefined as unknown as Server };
  beforeAll(async () => {
    served.dir = writeHome(org);
    prepare(served.dir);
    served.server = await startServer(served.dir);
  });
  afterAll(async () => {
    await served.server?.stop();
    rmSync(served.dir, { recursive: true, force: true });
  });
  return served;
}

/** The denials in one of a home's audit logs. */
export function denialsIn(dir: string, file = "security_audit.jsonl") {
  // The server may be halfway through some other row, so only ended lines count.
  const lines = existsSync(join(dir, file)) ? read(dir, file).split("\n").slice(0, -1) : [];
  const rows = lines.map((line) => JSON.parse(line));
  return rows.filter((row) => String(row.event_type ?? row.tool_name).endsWith("_denied"));
}

export const agent = (id: string) => ({ type: "agent", id });
export const delegation = (from: string, to: string) => ({
  subject: agent(from),
  action: { name: "delegate" },
  resource: agent(to),
});
