import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { errorReply, sendJson } from "@/lib/http/error-reply";
import { createToken, revokeToken } from "@/lib/operations/accounts";
import { mcpEndpoints } from "@/lib/server/mcp";
import { scene } from "../work/scene";
import { httpClient } from "./client";

async function served() {
  const home = scene();
  const endpoint = mcpEndpoints(home.instance)["/mcp"];
  const server = createServer((request, response) =>
    endpoint(request, response).catch((error) => sendJson(response, errorReply(error).status, errorReply(error).body)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const post = (token, body = "{}") =>
    fetch(`${url}/mcp`, { method: "POST", body, headers: { authorization: `Bearer ${token}` } });
  return { ...home, url, post };
}

test("each caller is its own token's agent, until the token is revoked", async () => {
  const { url, run, toolCalls } = await served();
  const tokens = await Promise.all(["ann", "cho"].map((agent) => run(createToken, { role: "agent", agent })));
  const [ann, cho] = await Promise.all(tokens.map(({ token }) => httpClient(url, token)));
  onTestFinished(() => Promise.all([ann.close(), cho.close()]));
  const message = { agent_id: "bob", prompt: "p" };
  expect([(await ann.call("send_to_agent", message)).ok, (await cho.call("send_to_agent", message)).ok]).toEqual([
    true,
    false,
  ]);
  expect(toolCalls().map((row) => [row.agent_id, row.success])).toEqual([
    ["ann", true],
    ["cho", false],
  ]);
  expect((await ann.call("list_agents")).text).toContain("bob");
  expect((await cho.call("list_agents")).text).not.toContain("bob");
  await run(revokeToken, { id: tokens[0].id });
  await expect(ann.call("list_agents")).rejects.toThrow(/unauthenticated|401|Unauthorized/);
});

test("only an agent's token gets in, and only with a body of JSON within the limit", async () => {
  const { run, post } = await served();
  const { token } = await run(createToken, { role: "agent", agent: "ann" });
  expect((await post("wrong")).status).toBe(401);
  expect((await post((await run(createToken, { role: "admin" })).token)).status).toBe(403);
  expect((await post(token, "{torn")).status).toBe(422);
  expect((await post(token, " ".repeat(2 ** 20 + 1))).status).toBe(413);
});
