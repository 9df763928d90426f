import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { getPriority } from "node:os";
import { expect, onTestFinished, test } from "vitest";
import { delegation } from "../access/serve";
import { httpClient } from "../mcp/client";
import { read, readRows, write } from "../support/home";
import { apiClient, createToken, startServer } from "../support/processes";
import { serveHome } from "../support/serve-home";

const eventually = (look) => expect.poll(look, { timeout: 30_000 });
const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());
const account = { email: "first@example.com", password: "a long enough password" };

async function agentOn(dir, server, id) {
  const agent = await httpClient(server.url, createToken(dir, "agent", "--agent", id));
  onTestFinished(() => agent.close());
  return agent;
}

test("decisions and MCP go on while the dashboard's process is frozen, and see the latest write", async () => {
  const { dir, server, as, admin } = await serveHome();
  const [service, ann, pid] = [as("service"), await agentOn(dir, server, "ann"), server.dashboardPid()];
  const decide = async () => (await service("POST", "/access/v1/evaluation", delegation("ann", "bob"))).body.decision;
  expect(getPriority(pid)).toBeGreaterThan(Math.min(getPriority(server.process.pid), 18));

  // It may be frozen with a lock in its hands, so nothing here writes.
  process.kill(pid, "SIGSTOP");
  const waiting = admin("GET", "/api/agents");
  try {
    expect(await decide()).toBe(true);
    expect((await ann.call("list_agents")).value.agents).toContainEqual(expect.objectContaining({ id: "bob" }));
  } finally {
    process.kill(pid, "SIGCONT");
  }
  expect((await waiting).status).toBe(200);
  for (const status of ["paused", "active", "paused"]) {
    expect((await admin("PUT", "/api/agents/bob/status", { status })).status).toBe(200);
    expect(await decide()).toBe(status === "active");
  }
});

test("requests that arrive together each see the write before them, `default` included", async () => {
  const { dir, as } = await serveHome();
  const service = as("service");
  const ask = async (to) => (await service("POST", "/access/v1/evaluation", delegation("ann", to))).body.decision;
  const answers = () => Promise.all(["bob", "default", "bob", "default"].map(ask));
  for (const [from, to] of [
    ["ceo", "cho"],
    ["cho", "bob"],
    ["bob", "cho"],
    ["cho", "ceo"],
  ]) {
    // Answers that are under way during the write may go either way.
    const during = answers();
    for (const [id, role] of [
      [from, "worker"],
      [to, "main"],
    ]) {
      const file = `agents/${id}/agent.toml`;
      write(dir, file, read(dir, file).replace(/role = ".*"/, `role = "${role}"`));
    }
    const reachesMain = to !== "cho";
    expect(await answers()).toEqual([true, reachesMain, true, reachesMain]);
    await during;
  }
});

test("an agent's change to the org is passed on, and its next call sees it", async () => {
  const { dir, server } = await serveHome();
  const ann = await agentOn(dir, server, "ann");
  expect(await ann.call("create_agent", { name: "helper", display_name: "小幫手" })).toMatchObject({ ok: true });
  expect((await ann.call("agent_status", { agent_id: "helper" })).value).toMatchObject({ display_name: "小幫手" });
  expect((await ann.call("list_agents")).value.agents).toContainEqual(expect.objectContaining({ id: "helper" }));
});

test("a killed dashboard comes back with the same first-admin link, and a request under way is told why", async () => {
  const { server, as } = await serveHome();
  const [service, pid] = [as("service"), server.dashboardPid()];
  const cut = request(`${server.url}/api/session`, { method: "POST", headers: { expect: "100-continue" } });
  await once(cut, "continue");
  process.kill(pid, "SIGKILL");
  expect((await once(cut, "response"))[0].statusCode).toBe(503);
  cut.destroy();
  expect((await service("POST", "/access/v1/evaluation", delegation("ann", "bob"))).body.decision).toBe(true);
  await eventually(server.output).toContain("The dashboard's process ended (SIGKILL)");
  const token = new URL(server.setupUrl).searchParams.get("token");
  const setUp = async () => (await apiClient(server.url)("POST", "/api/setup", { ...account, token })).status;
  expect(await setUp()).toBe(200);

  process.kill(server.dashboardPid(), "SIGKILL");
  await eventually(() => server.output().match(/process ended/g)).toHaveLength(2);
  expect((await apiClient(server.url)("GET", "/api/session")).body.needs_setup).toBe(false);
});

test.for(["SIGKILL", "SIGTERM"])("after %s neither the dashboard nor a run is left", async (signal) => {
  const { dir, server, admin } = await serveHome();
  write(
    dir,
    "orgate/settings.toml",
    `runner = "sh"\n[runners.sh]\ncommand = ["sh", "-c", "echo $$ > pid.jsonl; exec sleep 60"]\nsandbox = false`,
  );
  await admin("POST", "/api/work", { agent_id: "ann", prompt: "Hello" });
  await eventually(() => readRows(dir, "agents/ann/pid.jsonl")).toHaveLength(1);
  const pids = [server.dashboardPid(), ...readRows(dir, "agents/ann/pid.jsonl")];
  expect(pids.map(isRunning)).toEqual([true, true]);
  await server.stop(signal);
  await eventually(() => pids.map(isRunning)).toEqual([false, false]);
});

test("the dashboard sees the client's own address, whatever its headers claim", async () => {
  const { dir, server } = await serveHome();
  const headers = { "x-orgate-client": "203.0.113.7", "x-orgate-address": "203.0.113.7" };
  await fetch(`${server.url}/api/session`, { method: "POST", headers, body: JSON.stringify(account) });
  const row = readRows(dir, "security_audit.jsonl").find(({ event_type }) => event_type === "sign_in_failed");
  expect(row.details.address).toBe("127.0.0.1");
});

test("a second server on the same port says so", async () => {
  const { dir, server } = await serveHome();
  await expect(startServer(dir, ["--port", new URL(server.url).port])).rejects.toThrow("Cannot listen on");
});
