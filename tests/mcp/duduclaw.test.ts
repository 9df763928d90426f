import { expect, onTestFinished, test } from "vitest";
import { CHAIN_START, hashLine } from "@/lib/audit/lines";
import { DUDUCLAW_BIN, duduclawMcp } from "../support/duduclaw";
import { read, replaceIn } from "../support/home";
import { orgate } from "../support/processes";
import { scene } from "../work/scene";
import { identityOf } from "./client";

test.skipIf(!DUDUCLAW_BIN)(
  "DuDuClaw takes Orgate's token in strict mode, and both append to one chain at once",
  async () => {
    const { dir, as, toolCalls } = scene();
    replaceIn(dir, "config.toml", "[delegation]", "[delegation]\nrequire_identity_token = true");
    const [ours, theirs] = [await as("ann"), await duduclawMcp(dir, "bob", identityOf(dir, "bob"))];
    onTestFinished(() => theirs.close());
    for (let round = 0; round < 40; round++)
      await Promise.all([ours, theirs].map((client) => client.call("spawn_agent", { agent_id: "cho", task: "t" })));

    const denied = toolCalls().filter((row) => row.tool_name === "delegation_denied");
    expect(["ann", "bob"].map((agent) => denied.filter((row) => row.agent_id === agent).length)).toEqual([40, 40]);
    const lines = read(dir, "tool_calls.jsonl").trimEnd().split("\n");
    expect(toolCalls().map((row) => row._prev_hash)).toEqual([CHAIN_START, ...lines.slice(0, -1).map(hashLine)]);
    expect(orgate(dir, ["audit", "verify"]).status).toBe(0);
  },
);
