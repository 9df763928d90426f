import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { expect, onTestFinished } from "vitest";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { NO_LINEAGE } from "@/lib/gate/lineage";
import { getWork, listWork } from "@/lib/operations/work";
import { serveRuns } from "@/lib/server/run-sockets";
import { stdioClient } from "../mcp/client";
import { readRows, replaceIn, write } from "../support/home";
import { openHome } from "../support/open-home";
import { SMALL_ORG } from "../support/org";
import { ORGATE_BIN } from "../support/processes";

/** `ann` and `cho` may delegate to each other until `revoke`. */
export const PAIRED = { ...SMALL_ORG, pairs: [["ann", "cho"]] };

export const shell = (script) => ["/bin/sh", "-c", script];
/** Settings for a test that is not about confinement, and watches the processes of a run. */
export const unconfined = (command) => ({ runner: "plain", runners: { plain: { command, sandbox: false } } });
export const eventually = (read) => expect.poll(read, { timeout: 45_000, interval: 50 });

/** What `enqueue` needs for an item from the dashboard to `bob`. */
export const SENT = { ...NO_LINEAGE, source: "dashboard", sender: "dashboard", target: "bob", prompt: "true" };

/** `orgate dispatch`, until the test ends. */
export function dispatcher(dir, ...args) {
  const child = spawn(process.execPath, [ORGATE_BIN, "dispatch", ...args, "--home", dir], { stdio: "ignore" });
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill(), await exited));
  return { child, exited };
}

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
    settings: (values) => write(dir, "orgate/settings.toml", stringify(values)),
    /** One round of each of some dispatchers, at the same time. */
    async dispatch(dispatchers = 1) {
      const stop = await serveRuns(instance);
      await Promise.all(Array.from({ length: dispatchers }, () => new Dispatcher(instance).once())).finally(stop);
    },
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
