import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "@/lib/common/limits";
import { identityOf } from "../mcp/client";
import { testHome } from "../support/open-home";
import { apiClient, createToken, ORGATE_BIN } from "../support/processes";
import { serveHome } from "../support/serve-home";

const nested = (levels) => "[".repeat(levels) + "]".repeat(levels);
const TOO_DEEP = `The request's JSON is nested deeper than the limit of ${LIMITS.jsonDepth} levels.`;

async function serveEndpoints() {
  const { dir, server, admin } = await serveHome();
  const service = (
    await admin("POST", "/api/tokens", { role: "service", scopes: ["webhook", "a2a", "decide"], reaches: ["*"] })
  ).body.token;
  const tokens = {
    "/api/webhook": service,
    "/a2a": service,
    "/access/v1/evaluation": service,
    "/access/v1/search/subject": service,
    "/mcp": createToken(dir, "agent", "--agent", "ann"),
    "/api/agents": createToken(dir, "admin"),
  };
  return { dir, server, admin, tokens };
}

test("every endpoint refuses JSON past the limit of depth, and names the limit", async () => {
  const { server, tokens } = await serveEndpoints();
  const printed = server.output();
  for (const [path, token] of Object.entries(tokens)) {
    const messageFor = async (levels) => {
      const request = {
        method: "POST",
        headers: { authorization: `Bearer ${token}` },
        body: `{"a":${nested(levels)}}`,
      };
      const response = await fetch(server.url + path, request);
      expect(response.status, path).toBeLessThan(500);
      return (await response.json()).error?.message;
    };
    expect(await messageFor(LIMITS.jsonDepth - 1), path).not.toBe(TOO_DEEP);
    for (const levels of [LIMITS.jsonDepth, 5000, 400_000]) expect(await messageFor(levels), path).toBe(TOO_DEEP);
  }
  expect(server.output()).toBe(printed);
});

test("an A2A call whose parameters have the wrong types is the caller's error", async () => {
  const { server, tokens } = await serveEndpoints();
  const client = apiClient(server.url, tokens["/a2a"]);
  for (const message of [{ parts: [null] }, { parts: [{ text: { toString: 1 } }] }]) {
    const { body } = await client("POST", "/a2a", {
      jsonrpc: "2.0",
      id: 1,
      method: "SendMessage",
      params: { message },
    });
    expect(body).toMatchObject({ id: 1, error: { code: -32602 } });
  }
});

test("a dropped upload does nothing, and leaves nothing in the server's log", async () => {
  const { server, admin, tokens } = await serveEndpoints();
  const [printed, agents] = [server.output(), await admin("GET", "/api/agents")];
  const { hostname, port, host } = new URL(server.url);
  const start = "id,display_name\nzed,Zed\n";
  const bodies = [
    `content-length: 5000\r\n\r\n${start}`,
    `transfer-encoding: chunked\r\n\r\n${start.length.toString(16)}\r\n${start}\r\n`,
  ];
  const paths = Object.entries({ ...tokens, "/api/org/import": tokens["/api/agents"] });
  const drops = paths.flatMap(([path, token]) =>
    bodies.flatMap((body) =>
      [0, 300].map(async (waitMs) => {
        const socket = connect(Number(port), hostname);
        await once(socket, "connect");
        socket.write(`POST ${path} HTTP/1.1\r\nhost: ${host}\r\nauthorization: Bearer ${token}\r\n${body}`);
        await sleep(waitMs);
        socket.destroy();
      }),
    ),
  );
  await Promise.all(drops);
  expect(await admin("GET", "/api/agents")).toEqual(agents);
  await server.stop();
  expect(server.output().slice(printed.length)).not.toMatch(/error|\n +at /i);
});

test("orgate mcp answers a message that is too deep or too long, and goes on", async () => {
  const child = spawn(process.execPath, [ORGATE_BIN, "mcp"], { env: identityOf(testHome(), "ann") });
  onTestFinished(() => void child.kill());
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    child.stdin.write(`{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}\n`);
    return JSON.parse((await replies.next()).value);
  };
  const call = (id, args) => ask(id, "tools/call", `{"name":"list_agents","arguments":${args}}`);
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  await ask(1, "initialize", JSON.stringify(hello));
  expect(await call(2, `{"a":${nested(5000)}}`)).toMatchObject({ id: 2, error: { code: -32600, message: TOO_DEEP } });
  expect((await call(3, `{"a":"${"x".repeat(12 * 2 ** 20)}"}`)).error.message).toContain("limit of 1 MiB");
  expect(await call(4, "{}")).toMatchObject({ id: 4, result: { content: [{ text: expect.stringContaining("bob") }] } });
  child.stdin.end();
  expect(await once(child, "exit")).toEqual([0, null]);
});
