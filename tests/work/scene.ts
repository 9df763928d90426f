import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { getWork, listWork } from "@/lib/operations/work";
import { stdioClient } from "../mcp/client";
import { readRows, replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";

/** `ann` and `cho` may delegate to each other until `revoke`. */
export const PAIRED = { ...SMALL_ORG, pairs: [["ann", "cho"]] };

export const shell = (script) => ["/bin/sh", "-c", script];
export const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 50 });

/** A home, with the few moves that tests of work keep making. */
export function scene(org = SMALL_ORG) {
  const home = openHome(org);
  const { dir, run, instance } = home;
  const rows = (file) => (existsSync(join(dir, file)) ? readRows(dir, file) : []);
  return {
    ...home,
    async as(agent, env) {
      const client = await stdioClient(dir, agent, env);
      onTestFinished(() => client.close());
      return client;
    },
    settings: (values) =>
      write(
        dir,
        "orgate/settings.toml",
        Object.entries(values)
          .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
          .join(""),
      ),
    dispatch: () => new Dispatcher(instance).once(),
    item: (id) => run(getWork, { id }),
    /** Oldest first. */
    items: async () => (await run(listWork, { limit: 200 })).items.reverse(),
    revoke: () => replaceIn(dir, "config.toml", '["ann", "cho"],', ""),
    setStatus: (agent, status) =>
      replaceIn(dir, `agents/${agent}/agent.toml`, /status = "\w+"/, `status = "${status}"`),
    toolCalls: () => rows("tool_calls.jsonl"),
    denials: () => rows("security_audit.jsonl").filter((row) => row.event_type === "delegation_denied"),
    securityRows: () => rows("security_audit.jsonl"),
  };
}
