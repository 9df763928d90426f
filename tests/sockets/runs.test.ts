import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { accessFor } from "@/lib/gate/run-access";
import { createGrant } from "@/lib/operations/grants";
import { serveRuns } from "@/lib/server/run-sockets";
import { hookInput } from "../guard/scene";
import { write } from "../support/home";
import { ORGATE_BIN } from "../support/processes";
import { eventually, scene } from "../work/scene";
import { askHook, connected, mcpHeaders, post, startOrgate, toolCall } from "./scene";

/** A runner that starts programs as a runtime would, and prints what each said. */
const RUNNER = `
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const steps = Object.entries(JSON.parse(fs.readFileSync("steps.json", "utf8")));
const said = steps.map(([name, { argv: [program, ...args], input, env }]) => {
  const { status, stdout, stderr } = spawnSync(program, args, { input: input + "\\n", env, encoding: "utf8" });
  return [name, status + " " + stdout + stderr];
});
console.log(JSON.stringify({ ...Object.fromEntries(said), env: process.env }));
`;

async function runOf(command, sandbox, stepsFor, actions?) {
  const home = scene();
  const { dir, run, items } = home;
  const { hook, server } = await connected(dir, "bob");
  const steps = stepsFor({
    hook: (tool, input, { env = undefined, command = hook } = {}) => ({
      argv: ["/bin/sh", "-c", command],
      input: hookInput(tool, input, join(dir, "agents/bob")),
      env,
    }),
    // With only what .mcp.json gives it, which is the agent's lasting token.
    mcp: (tool, input) => ({ argv: [server.command, ...server.args], input: toolCall(tool, input), env: server.env }),
    oldHook: hook.replace(/^PERL_BADLANG=0 \S+ \S+ /, ""),
    dir,
  });
  write(dir, "agents/bob/steps.json", JSON.stringify(steps));
  home.settings({ runner: "probe", runners: { probe: { command: [process.execPath, "-e", RUNNER], sandbox } } });
  const expires = new Date(Date.now() + 3_600_000).toISOString();
  const grant = { delegator: "ann", delegate: "bob", actions, resource_scope: { type: "Tool", id: "Bash" }, expires };
  const delegation_id = actions && (await run(createGrant, grant)).delegation_id;
  const ann = await home.as("ann");
  expect(await ann.call("send_to_agent", { agent_id: "bob", prompt: "Go", delegation_id })).toMatchObject({ ok: true });
  const { url } = await startOrgate(command, dir);
  await eventually(async () => (await items())[0]?.state).toMatch(/done|failed/);
  const item = await home.item((await items())[0]!.id);
  expect(item).toMatchObject({ state: "done" });
  return { ...home, url, lasting: server.env.DUDUCLAW_AGENT_TOKEN, said: JSON.parse(item.output!) };
}

const WAYS = [
  ["serve", true],
  ["serve", false],
  ["dispatch", true],
  ["dispatch", false],
] as const;

test.for(WAYS)(
  "under %s, sandbox %s: a run keeps its grant, and its credential ends with it",
  async ([command, sandbox]) => {
    const fetching = { url: "https://example.com" };
    const { said, lasting, url } = await runOf(
      command,
      sandbox,
      ({ hook, mcp, oldHook }) => ({
        granted: hook("Bash", { command: "ls" }),
        notGranted: hook("WebFetch", fetching),
        oldGranted: hook("Bash", { command: "ls" }, { command: oldHook }),
        oldNoVariables: hook("WebFetch", fetching, { command: oldHook, env: {} }),
        noVariables: hook("WebFetch", fetching, { env: {} }),
        mcp: mcp("create_agent", { name: "helper", display_name: "Helper" }),
      }),
      ["tool.Bash"],
    );
    expect(said).toMatchObject({ granted: "0 ", oldGranted: "0 " });
    for (const step of ["notGranted", "oldNoVariables", "noVariables"])
      expect(said[step]).toMatch(/^2 .*under a grant/);
    expect(said.mcp).toMatch(/grant.*"isError":true/);
    expect(Object.values(said.env)).not.toContain(lasting);

    const { ORGATE_SOCKET, ORGATE_RUN } = said.env;
    for (const credential of [ORGATE_RUN, lasting]) {
      for (const path of ["/mcp", "/hook"])
        expect((await post(ORGATE_SOCKET, path, credential)).text).toContain("ends with its run");
      const init = { method: "POST", headers: mcpHeaders(credential), body: toolCall("list_agents") };
      if (url) expect((await fetch(`${url}/mcp`, init)).status).toBe(401);
    }
  },
);

test.for(["serve", "dispatch"])(
  "under %s a confined run uses its tools, and is judged by its own /tmp",
  async (command) => {
    const { said, dir, items } = await runOf(command, true, ({ hook, mcp, dir }) => ({
      link: { argv: ["ln", "-s", join(dir, "agents/bob/.mcp.json"), "/tmp/servers"] },
      throughLink: hook("Write", { file_path: "/tmp/servers", content: "" }),
      sockets: { argv: ["ls", join(dir, "orgate/sockets")] },
      send: mcp("send_to_agent", { agent_id: "ann", prompt: "Over to you" }),
      hire: mcp("create_agent", { name: "helper", display_name: "Helper" }),
    }));
    expect(said.throughLink).toMatch(/^2 .*\.mcp\.json/);
    expect(said.sockets).toMatch(/^0 [0-9a-f]+\n$/);
    expect(said.send + said.hire).not.toMatch(/error/i);
    expect((await items())[1]).toMatchObject({ sender: "bob", target: "ann", depth: 2 });
    expect(existsSync(join(dir, "agents/helper"))).toBe(true);
  },
);

test.for(["legacy", "auto"] as const)(
  "a person's session works with the official client (%s) until it is closed",
  async (mode) => {
    const { dir, instance } = scene();
    const stop = await serveRuns(instance);
    onTestFinished(stop);
    const { env, close } = await accessFor(instance, { agent: "ann" });
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(new StdioClientTransport({ command: process.execPath, args: [ORGATE_BIN, "mcp"], env }));
    onTestFinished(() => client.close());
    const list = () => client.callTool({ name: "list_agents", arguments: {} });
    expect((await client.listTools()).tools.length).toBeGreaterThan(5);
    expect(JSON.stringify(await list())).toContain("intern");
    // The credential says who asks, and the command does not.
    const readOf = (agent) => askHook(dir, "bob", "Read", { file_path: `../${agent}/agent.toml` }, { env });
    expect([(await readOf("ann")).code, (await readOf("bob")).code]).toEqual([0, 2]);

    await close();
    await expect(list()).rejects.toThrow("ends with its run");
    expect((await readOf("ann")).code).toBe(2);
    await stop();
    await expect(list()).rejects.toThrow("did not answer");
  },
);
