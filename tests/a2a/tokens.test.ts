import { beforeAll, expect, test } from "vitest";
import { agent, delegation, denialsIn, servedHome } from "@/tests/access/serve";
import { replaceIn, write } from "@/tests/support/home";
import { apiClient, createToken } from "@/tests/support/processes";
import { a2aClient } from "./client";

const home = servedHome();
let admin;
const trust = (trusted) => write(home.dir, "config.toml", `[acp]\ntrusted = ${trusted}\n`);
const newToken = async (terms) => (await admin("POST", "/api/tokens", terms)).body;
const service = (reaches?) => newToken({ role: "service", scopes: ["a2a"], reaches });
const own = async (id) => (await newToken({ role: "agent", agent: id })).token;

/** Who got the message, or the error's words. */
async function send(token, agentId?) {
  const message = { messageId: crypto.randomUUID(), role: "ROLE_USER", parts: [{ text: "Hi" }], metadata: { agentId } };
  const call = { jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } };
  const { body } = await apiClient(home.server.url, token)("POST", "/a2a", call);
  return body.result?.task.metadata.agentId ?? body.error.message;
}

beforeAll(() => void (admin = apiClient(home.server.url, createToken(home.dir, "admin"))));

test("a new service token reaches only the main agent, and cannot tell who else exists", async () => {
  trust(true);
  const { token, reaches } = await service();
  expect(reaches).toEqual(["default"]);
  expect([await send(token), await send(token, "ceo")]).toEqual(["ceo", "ceo"]);
  expect(await send(token, "bob")).toContain("(beyond_token)");
  expect(denialsIn(home.dir).at(-1)).toMatchObject({ agent_id: "bob", details: { reason: "beyond_token" } });
  expect(await send(token, "nobody")).toBe((await send(token, "bob")).replace("bob", "nobody"));
});

test("a token reaches those that it names, and not a later agent with a removed one's id", async () => {
  trust(true);
  await admin("POST", "/api/agents", { id: "temp" });
  const token = createToken(home.dir, "service", "--scope", "a2a", "--reach", "temp,bob");
  expect([await send(token, "temp"), await send(token, "bob")]).toEqual(["temp", "bob"]);
  expect(await send(token)).not.toContain("ceo");
  const { revision } = (await admin("GET", "/api/agents/temp")).body;
  await admin("DELETE", `/api/agents/temp?revision=${revision}`);
  expect((await admin("POST", "/api/agents", { id: "temp", reuse_id: true })).status).toBe(201);
  expect(await send(token, "temp")).toContain("(beyond_token)");
  expect(await send(token)).toBe("bob");
});

test("a reach names agents that exist, on a token with the a2a scope", async () => {
  expect((await service(["nobody"])).error.code).toBe("not_found");
  expect((await newToken({ role: "service", reaches: ["bob"] })).error.code).toBe("reach_needs_a2a");
});

test("an agent's token sends as that agent, with no trust, and controls only what it sent", async () => {
  trust(false);
  const token = await own("ann");
  const ann = await a2aClient(home.server.url, token);
  const { id } = await ann.send("bob");
  expect((await admin("GET", `/api/work/${id}`)).body).toMatchObject({ sender: "ann", source: "a2a" });
  expect(await send(token, "cho")).toBe((await send(token, "nobody")).replace("nobody", "cho"));
  const lead = await a2aClient(home.server.url, await own("sales-lead"));
  await expect(lead.cancel(id)).rejects.toThrow("not found");
  await ann.cancel(id);
  expect((await admin("GET", `/api/work/${id}`)).body.state).toBe("cancelled");
});

test("A2A is no way round a denied send_to_agent", async () => {
  replaceIn(
    home.dir,
    "agents/intern/agent.toml",
    /(\[capabilities\][^[]*)?$/,
    '\n[capabilities]\ndenied_tools = ["send_to_agent"]\n',
  );
  expect(await send(await own("intern"), "ann")).toContain("do not allow the tool");
});

test("an agent's token asks for decisions about itself only, and a hidden agent reads as missing", async () => {
  const client = apiClient(home.server.url, await own("ann"));
  const ask = (path, body) => client("POST", `/access/v1/${path}`, body);
  expect((await ask("evaluation", delegation("ann", "bob"))).body.decision).toBe(true);
  for (const path of ["evaluation", "search/resource", "search/action"])
    for (const other of ["bob", "cho", "nobody"]) expect((await ask(path, delegation(other, "ann"))).status).toBe(403);
  const batch = await ask("evaluations", { evaluations: [delegation("bob", "ann"), delegation("ann", "bob")] });
  expect(batch.body.evaluations).toMatchObject([{ context: { error: { status: 403 } } }, { decision: true }]);

  for (const path of ["evaluation", "search/subject", "search/action"])
    for (const name of ["delegate", "tool.agent_status", "documents.read"]) {
      const about = async (id) =>
        JSON.stringify((await ask(path, { ...delegation("ann", id), action: { name } })).body);
      expect(await about("cho")).toBe((await about("nobody")).replaceAll("nobody", "cho"));
    }
  expect(denialsIn(home.dir).some(({ details }) => details.reason === "different_department")).toBe(true);

  const anyTool = { ...delegation("ann", ""), action: { name: "tool.agent_status" } };
  const visible = ["ann", "bob", "ceo", "intern", "sales-lead"];
  expect((await ask("search/resource", anyTool)).body.results).toEqual(visible.map(agent));
  expect((await ask("search/subject", delegation("", "bob"))).body.results).toEqual([agent("ann")]);
});
