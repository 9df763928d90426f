import Ajv from "ajv/dist/2020";
import { beforeAll, expect, test } from "vitest";
import { installRoutes, requestTo } from "@/components/api/routes";
import { OPERATIONS, ROUTES } from "@/lib/server/api-routes";
import { describeApi } from "@/scripts/openapi";
import { replaceIn } from "../support/home";
import { createToken } from "../support/processes";
import { serveHome } from "../support/serve-home";

let api;
beforeAll(() => {
  api = describeApi();
  installRoutes(Object.fromEntries(ROUTES.map(({ name }) => [name, OPERATIONS[name].route])));
});

const described = ({ method, path }) => api.paths[path][method.toLowerCase()];

test("docs/openapi.json describes the routes as they are (`npm run openapi` rewrites it)", async () => {
  await expect(`${JSON.stringify(api, null, 1)}\n`).toMatchFileSnapshot("../../docs/openapi.json");
});

test("every exported operation has a route of its own, whose parameters are fields of its input", () => {
  expect(ROUTES.map(({ name }) => name).sort()).toEqual(Object.keys(OPERATIONS).sort());
  expect(new Set(ROUTES.map(({ method, path }) => method + path.replaceAll(/\{\w+\}/g, "{}"))).size).toBe(
    ROUTES.length,
  );
  for (const route of ROUTES) {
    const inPath = described(route).parameters.filter((parameter) => parameter.in === "path");
    expect(inPath.map(({ name }) => `{${name}}`).sort(), route.name).toEqual(
      (route.path.match(/\{\w+\}/g) ?? []).sort(),
    );
  }
});

/** The published schemas allow for fields that a later version adds. Here, a field that they lack is a fault. */
const closed = (schema) => ({ ...schema, unevaluatedProperties: false });
const isOpenEnded = (schema) => Object.keys(schema).every((key) => key === "description");
function closeFields(_, value) {
  const close = (schema) => (isOpenEnded(schema) ? schema : closed(schema));
  if (value?.type === "array" && value.items) return { ...value, items: close(value.items) };
  if (value?.type !== "object" || !value.properties) return value;
  const properties = Object.entries(value.properties).map(([name, schema]) => [name, close(schema)]);
  return { ...value, properties: Object.fromEntries(properties) };
}

function validators() {
  const local = (schema) =>
    JSON.parse(JSON.stringify(schema).replaceAll("#/components/schemas/", "api#/$defs/"), closeFields);
  const ajv = new Ajv({ strictTypes: false, schemas: { api: { $defs: local(api.components.schemas) } } });
  return (schema) => ajv.compile(closed(local(schema)));
}

test("a reply with a field too few, too many or of the wrong type is not as described", () => {
  const validate = validators()({ $ref: "#/components/schemas/Saved" });
  const saved = { change_id: 1, impact: { gained: 0, lost: 0 }, notices: [] };
  expect(validate(saved)).toBe(true);
  for (const impact of [{ gained: 0 }, { gained: 0, lost: 0, more: 0 }, { gained: 0, lost: "0" }])
    expect(validate({ ...saved, impact })).toBe(false);
});

/** Calls operations as the pages do, and holds each reply against the description of its route and status. */
function checkingClient(url) {
  const validatorOf = validators();
  const visited = new Set();

  async function ask(token, name, input, query) {
    const { url: path, ...request } = requestTo(name, input, query);
    const reply = await fetch(url + path, { ...request, headers: { authorization: `Bearer ${token}` } });
    const text = await reply.text();
    const { responses } = described(ROUTES.find((route) => route.name === name));
    const content = responses[reply.status]?.content[reply.headers.get("content-type").split(";")[0]];
    expect(content, `${name} answered ${reply.status} ${text}`).toBeDefined();
    visited.add(name);
    if (!content.schema) return text;
    const validate = validatorOf(content.schema);
    validate(JSON.parse(text));
    expect.soft(validate.errors, `${name} answered ${text.slice(0, 2000)}`).toBeNull();
    return JSON.parse(text);
  }

  const holding =
    (token) =>
    async (name, input = {}) => {
      if ("reviewed" in OPERATIONS[name].input.shape) await ask(token, name, input, { dry_run: 1 });
      return ask(token, name, input);
    };
  return { holding, visited };
}

async function changeTheOrg({ admin, manager }) {
  const revisionOf = async (id) => (await admin("getAgent", { id })).revision;
  await admin("createAgent", { id: "hire", reports_to: "ann" });
  await manager("updateAgent", { id: "hire", display_name: "Hire", revision: await revisionOf("hire") });
  const { change_id: id } = await admin("updateAgents", { ids: ["hire", "cho"], department: "new" });
  for (const name of ["getHistoryEntry", "undoChange"]) await admin(name, { id });
  await admin("renameDepartment", { from: "sales", to: "trade" });
  await admin("setStatus", { id: "hire", status: "paused" });
  await admin("removeAgent", { id: "hire", revision: await revisionOf("hire") });
  const { revision } = await admin("changePairs", { add: [["bob", "cho"]] });
  const { status } = await admin("saveDelegation", { policy: "hierarchy", revision });
  await admin("saveSettings", { a2a_trusted: true, revision: status.revision });
  await admin("importCsv", { file: new Blob(["id,display_name\nimported,Imported\n"]) });
  await admin("readTeam", { file: new Blob(['industry = "retail"\n[front_desk]\nname = "desk"\n']) });
  await admin("deployTeam", { industry: "retail", front_desk: { name: "desk" } });
  await admin("addTeamMember", { front_desk: "desk", name: "clerk" });
  const [from, to] = ["ann", "cho"].map((name) => ({ type: "agent", name }));
  await admin("createGuardrail", { kind: "never", from, to });

  const request = async (id) => (await manager("sendRequest", { operation: "createAgent", input: { id } })).id;
  await admin("approveRequest", { id: await request("approved") });
  await admin("declineRequest", { id: await request("declined"), note: "Not now" });
  await manager("withdrawRequest", { id: await request("withdrawn") });
}

async function giveAccess({ admin }) {
  const credentials = { email: "a@example.com", password: "long enough to pass" };
  const { id } = await admin("createAccount", { ...credentials, role: "auditor" });
  await admin("signIn", credentials);
  for (const name of ["updateAccount", "removeAccount"]) await admin(name, { id });
  await admin("revokeToken", { id: (await admin("createToken", { role: "auditor" })).id });

  const { capabilities } = await admin("connectAgent", { id: "ann" });
  await admin("setCapabilities", { id: "ann", denied_tools: ["Bash"], revision: capabilities.revision });
  const { servers } = await admin("saveServer", { id: "ann", name: "notes", server: { command: "notes" } });
  const { revision } = servers.find(({ name }) => name === "notes");
  await admin("removeServer", { id: "ann", name: "notes", revision });
  await admin("getConnection", { id: "ann" });
  await admin("connectAgents", { only: "guard_altered" });

  const text = "permit (principal, action, resource);";
  await admin("checkPolicyText", { text: "permit (" });
  await admin("savePolicies", { text, revision: (await admin("getPolicies")).revision });
  const [action, resource] = ["documents.read", { type: "folder", id: "quotes" }];
  const { delegation_id } = await admin("createGrant", {
    delegator: "sales-lead",
    delegate: "ann",
    actions: [action],
    resource_scope: resource,
    expires: new Date(Date.now() + 3_600_000).toISOString(),
    stages: [{ name: "review", actions: ["documents.write"] }],
  });
  await admin("tryRequest", { agent: "ann", action, resource, delegation_id, draft: "" });
  await admin("confirmStage", { id: delegation_id, name: "review" });
  for (const name of ["getGrant", "revokeGrant"]) await admin(name, { id: delegation_id });
}

async function handOutWork({ admin }) {
  const [agent_id, prompt, cron] = ["ann", "Draft the quote", "0 9 1 1 *"];
  const follow = async ({ id }, ...names) => {
    for (const name of names) await admin(name, { id });
  };
  const task = await admin("createTask", { title: prompt, assigned_to: agent_id });
  await admin("updateTask", { id: task.id, priority: "high" });
  await follow(task, "getTask");
  await follow(await admin("assignWork", { agent_id, prompt }), "getWork", "cancelWork", "retryWork");
  await follow(
    await admin("createPlan", { goal: prompt, steps: [{ description: prompt, agent: agent_id }] }),
    "getPlan",
    "cancelPlan",
  );
  await admin("previewSchedule", { cron });
  const schedule = { cron, task: prompt, agent_id };
  await follow(await admin("createSchedule", schedule), "deleteSchedule");
  await admin("updateSchedule", { id: (await admin("createSchedule", schedule)).id, paused: true });
  const rule = { name: "Orders", event: "webhook", agent_id, prompt };
  await follow(await admin("createAutopilotRule", rule), "deleteAutopilotRule");
  await admin("updateAutopilotRule", { id: (await admin("createAutopilotRule", rule)).id, name: "New orders" });
  await admin("receiveWebhook", { event: "order" });
}

test("real replies and previews are as described, with no field left out of the description", async () => {
  const { dir, server } = await serveHome();
  const { holding, visited } = checkingClient(server.url);
  const people = {
    admin: holding(createToken(dir, "admin")),
    manager: holding(createToken(dir, "manager", "--agent", "sales-lead")),
  };
  for (const part of [changeTheOrg, giveAccess, handOutWork]) await part(people);
  // So that doctor has a finding with repairs.
  replaceIn(dir, "agents/ann/agent.toml", '"trade"', '"drifted"');

  await people.admin("getMatrixNames", { from: "trade", to: "trade" });
  const plainReads = ROUTES.filter(
    (route) => route.method === "GET" && !described(route).parameters.some(({ required }) => required),
  );
  for (const [role, person] of Object.entries(people)) {
    await person("checkDelegation", { from: "ann", to: "bob" });
    await person("getReach", { id: "ann" });
    for (const { name } of plainReads) if (OPERATIONS[name].roles.includes(role)) await person(name);
  }
  await people.admin("syncOrg", { keep: "org" });

  expect(visited.size).toBeGreaterThanOrEqual(95);
});
