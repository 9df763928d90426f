import { once } from "node:events";
import { existsSync, rmSync, statSync } from "node:fs";
import { get, request } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read, write } from "../support/home";
import { testHome } from "../support/open-home";
import { createToken, orgate, startServer } from "../support/processes";
import { serveHome } from "../support/serve-home";

test("a new home is for its owner alone", async () => {
  const { dir } = await serveHome(undefined, join(testHome(), "new"));
  expect(statSync(dir).mode & 0o777).toBe(0o700);
});

test("a file is no home", async () => {
  await expect(startServer(join(testHome(), "config.toml"))).rejects.toThrow("is a file, and a home is a folder");
});

test("broken files do not keep the server from starting, or from saying why", async () => {
  const dir = testHome();
  for (const file of ["config.toml", "org.toml", "agents/ann/agent.toml"]) write(dir, file, "\n[broken");
  const { admin } = await serveHome(undefined, dir);
  expect((await admin("GET", "/api/delegation")).body.warnings.map(({ code }) => code)).toEqual([
    "org_unreadable",
    "config_unreadable",
  ]);
  expect((await admin("GET", "/api/agents")).body).toMatchObject({
    items: { length: 7 },
    problem: { code: "file_syntax" },
  });
});

test.for(["SIGTERM", "SIGHUP"])("--demo opens the sample company in a home that goes away on %s", async (signal) => {
  const server = await startServer(null, ["--demo"]);
  const dir = /Home: (\S+)/.exec(server.output())[1];
  expect(orgate(dir, ["check", "returns-desk", "shipping"]).stdout).toContain("allowed (pair)");
  await server.stop(signal);
  expect(existsSync(dir)).toBe(false);
});

test("after a stop, and after a command, orgate.db holds everything by itself", async () => {
  const { dir, server, admin } = await serveHome();
  const tokensWithoutLog = () => {
    for (const ending of ["wal", "shm"]) rmSync(join(dir, `orgate/orgate.db-${ending}`), { force: true });
    return orgate(dir, ["token", "list"]).stdout;
  };
  await admin("POST", "/api/tokens", { role: "auditor", name: "by-server" });
  await server.stop();
  expect(tokensWithoutLog()).toContain("by-server");
  createToken(dir, "auditor", "--name", "by-command");
  expect(tokensWithoutLog()).toContain("by-command");
});

test("a save that is under way is answered before the server stops, even after a second Ctrl-C", async () => {
  const { dir, server, admin } = await serveHome();
  const headers = { authorization: `Bearer ${createToken(dir, "admin")}`, expect: "100-continue" };
  await admin("GET", "/api/agents");
  const saving = request(`${server.url}/api/agents`, { method: "PATCH", headers });
  await once(saving, "continue");
  server.process.kill("SIGINT");
  const knock = () => once(get(`${server.url}/api/health`, { agent: false }), "response").catch(() => "closed");
  await expect.poll(knock, { timeout: 20_000 }).toBe("closed");
  const stopped = server.stop("SIGINT");
  const [reply] = await once(saving.end(JSON.stringify({ ids: ["ann"], department: "late" })), "response");
  await stopped;
  expect([reply.statusCode, server.process.exitCode]).toEqual([200, 0]);
  expect(read(dir, "org.toml")).toContain('"late"');
});
