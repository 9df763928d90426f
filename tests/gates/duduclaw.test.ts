import { describe, expect, onTestFinished, test } from "vitest";
import { TOOLS } from "@/tests/audit/rows";
import { stdioClient } from "@/tests/mcp/client";
import { DUDUCLAW_BIN, duduclawMcp } from "@/tests/support/duduclaw";
import { read, readRows, replaceIn } from "@/tests/support/home";
import { testHome } from "@/tests/support/open-home";
import { orgate } from "@/tests/support/processes";

/** DuDuClaw answers only a hundred calls a session. */
const ROUNDS = 40;

describe.skipIf(!DUDUCLAW_BIN)("with the real DuDuClaw", () => {
  test("both append to one audit log at the same time, and the chain verifies", async () => {
    const dir = testHome();
    const theirs = await Promise.all([duduclawMcp(dir, "bob"), duduclawMcp(dir, "intern")]);
    const ours = await Promise.all([stdioClient(dir, "ann"), stdioClient(dir, "sales-lead")]);
    const writers = [...theirs, ...ours];
    for (const writer of writers) onTestFinished(writer.close);

    // All four are refused at once, round after round, so their rows must interleave.
    for (let round = 0; round < ROUNDS; round++)
      await Promise.all(writers.map((writer) => writer.call("spawn_agent", { agent_id: "cho", task: "Count" })));

    const rows = readRows(dir, TOOLS);
    const denials = rows.filter(({ tool_name }) => tool_name === "delegation_denied");
    for (const id of ["bob", "intern", "ann", "sales-lead"])
      expect(denials.filter(({ agent_id }) => agent_id === id)).toHaveLength(ROUNDS);
    const { status, stdout } = orgate(dir, ["audit", "verify", "--json"]);
    expect(status).toBe(0);
    const report = JSON.parse(stdout).files.find(({ file }) => file === TOOLS);
    expect(report).toMatchObject({ checked: rows.length, unhashed: 0, skipped: 0, break_count: 0 });
  });

  test("a token signed by Orgate passes its strict mode, for that agent alone", async () => {
    const dir = testHome();
    replaceIn(dir, "config.toml", "[delegation]", "[delegation]\nrequire_identity_token = true");
    expect(orgate(dir, ["agent", "connect", "ann"]).status).toBe(0);
    const { DUDUCLAW_AGENT_TOKEN } = JSON.parse(read(dir, "agents/ann/.mcp.json")).mcpServers.orgate.env;

    const signed = await duduclawMcp(dir, "ann", { DUDUCLAW_AGENT_TOKEN });
    onTestFinished(signed.close);
    expect(await signed.call("tasks_create", { title: "Count", assigned_to: "bob" })).toMatchObject({ isError: false });
    await expect(duduclawMcp(dir, "ceo", { DUDUCLAW_AGENT_TOKEN })).rejects.toThrow(/closed/i);
    await expect(duduclawMcp(dir, "ann")).rejects.toThrow(/closed/i);
  });
});
