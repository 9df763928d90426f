import { TaskState } from "@a2a-js/sdk";
import { parseLegacyAgentCard } from "@a2a-js/sdk/compat/v0_3/client";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { denialsIn, servedHome } from "@/tests/access/serve";
import { write } from "@/tests/support/home";
import { apiClient, createToken, type Api } from "@/tests/support/processes";
import { a2aClient, VERSIONS } from "./client";

const home = servedHome();
let admin: Api;
const trust = (trusted) => write(home.dir, "config.toml", `[acp]\ntrusted = ${trusted}\n`);
const newToken = async (scopes = ["a2a"]) =>
  (await admin("POST", "/api/tokens", { role: "service", scopes, reaches: scopes.includes("a2a") ? ["*"] : [] })).body
    .token;
const queued = async () => (await admin("GET", "/api/work?limit=200")).body.items;

beforeAll(() => void (admin = apiClient(home.server.url, createToken(home.dir, "admin"))));
beforeEach(() => {
  trust(true);
  write(home.dir, "orgate/settings.toml", "");
});

test("the card suits a 0.3 client too, and names no agent", async () => {
  const { body: card } = await apiClient(home.server.url)("GET", "/.well-known/agent-card.json");
  expect(card).toMatchObject({ url: `${home.server.url}/a2a`, securitySchemes: { bearer: { type: "http" } } });
  expect(parseLegacyAgentCard(card).skills).toHaveLength(1);
  expect(JSON.stringify(card)).not.toContain("ceo");
});

test.each(["tasks/get", "tasks/cancel"])("%s with no id names the missing parameter", async (method) => {
  const call = { jsonrpc: "2.0", id: 1, method, params: {} };
  const { body } = await apiClient(home.server.url, await newToken())("POST", "/a2a", call);
  expect(body.error).toMatchObject({ code: -32602, message: expect.stringContaining("params.id") });
});

test("it takes only a token with the a2a scope", async () => {
  const statusWith = async (token) => (await apiClient(home.server.url, token)("POST", "/a2a", {})).status;
  expect(await statusWith(undefined)).toBe(401);
  expect(await statusWith(await newToken(["decide", "webhook"]))).toBe(403);
  expect((await admin("POST", "/a2a", {})).status).toBe(403);
});

test.each([
  [{ method: "Dance", params: {} }, -32601],
  [{ method: "SendMessage", params: {} }, -32602],
  [{ method: "message/send", params: {} }, -32602],
  [{ method: "SendStreamingMessage", params: {} }, -32004],
  [{ method: "message/stream", params: {} }, -32004],
  [{ method: "GetTask", params: { id: "none" } }, -32001],
])("%j gets the error %i", async (call, code) => {
  const outsider = apiClient(home.server.url, await newToken());
  expect((await outsider("POST", "/a2a", { jsonrpc: "2.0", id: 7, ...call })).body).toMatchObject({
    id: 7,
    error: { code },
  });
});

describe.each(VERSIONS)("the official client, speaking %s", (version) => {
  const connect = async () => a2aClient(home.server.url, await newToken(), version);

  test("is turned away, with one audit row, until A2A is trusted", async () => {
    const client = await connect();
    const earlier = await client.send("ann");
    trust(false);
    const [work, denials] = [(await queued()).length, denialsIn(home.dir).length];
    await expect(client.send("ann")).rejects.toThrow("a2a_not_trusted");
    await expect(client.get(earlier.id)).rejects.toThrow("a2a_not_trusted");
    expect(await queued()).toHaveLength(work);
    expect(denialsIn(home.dir).slice(denials)).toMatchObject([
      { agent_id: "ann", details: { sender: "a2a-client", reason: "a2a_not_trusted", path_kind: "a2a" } },
    ]);
  });

  test("queues work for the named agent, or else the main one", async () => {
    const client = await connect();
    const task = await client.send("cho", { parts: [{ text: "Count" }, { data: { shelf: 4 } }] });
    expect(task.status?.state).toBe(TaskState.TASK_STATE_SUBMITTED);
    const { body: work } = await admin("GET", `/api/work/${task.id}`);
    expect(work).toMatchObject({ sender: "a2a-client", target: "cho", prompt: 'Count\n\n{"shelf":4}' });
    expect((await client.send()).metadata).toEqual({ agentId: "ceo" });
  });

  test("reads and cancels only its own tasks", async () => {
    const [owner, stranger] = [await connect(), await connect()];
    const { id } = await owner.send("ann", { contextId: "talk~1" });
    await expect(stranger.get(id)).rejects.toMatchObject({ name: "TaskNotFoundError" });
    await expect(stranger.cancel(id)).rejects.toMatchObject({ name: "TaskNotFoundError" });
    expect(await owner.get(id)).toMatchObject({ id, contextId: "talk~1" });
    expect((await owner.cancel(id)).status?.state).toBe(TaskState.TASK_STATE_CANCELED);
    await expect(owner.cancel(id)).rejects.toMatchObject({ name: "TaskNotCancelableError" });
  });

  test("a message sent twice is one task, and another token's is its own", async () => {
    const [first, second] = [await connect(), await connect()];
    const { id } = await first.send("ann", { messageId: "m1" });
    expect((await first.send("ann", { messageId: "m1" })).id).toBe(id);
    expect((await second.send("ann", { messageId: "m1" })).id).not.toBe(id);
  });

  test("bad input is refused with its cause, and queues nothing", async () => {
    const client = await connect();
    const before = (await queued()).length;
    await expect(client.send("nobody")).rejects.toThrow("unknown_agent");
    await expect(client.send(7)).rejects.toThrow("agentId");
    await expect(client.send("ann", { parts: [{ text: " " }] })).rejects.toThrow("empty");
    await expect(client.send("ann", { parts: [{ text: "See" }, { raw: "AAAA" }] })).rejects.toThrow("text and data");
    await expect(client.send("ann", { taskId: "earlier" })).rejects.toThrow("one message");
    expect(await queued()).toHaveLength(before);
  });

  test("gets the runner's output as an artifact", async () => {
    const runner = [process.execPath, "-e", "console.log('Done by', process.env.DUDUCLAW_AGENT_ID)"];
    write(home.dir, "orgate/settings.toml", `runner = ${JSON.stringify(runner)}\n`);
    const task = await (await connect()).send("bob", {}, false);
    expect(task.status?.state).toBe(TaskState.TASK_STATE_COMPLETED);
    expect(task.artifacts[0]?.parts[0]?.content?.value).toContain("Done by bob");
  });
});
