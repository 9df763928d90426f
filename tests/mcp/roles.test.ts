import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { servedHome } from "../access/serve";
import { read, SECRET, sharedFiles, write } from "../support/home";
import { apiClient, createToken } from "../support/processes";
import { httpClient, stdioClient, type McpClient } from "./client";

// `sales-lead` has `ann` in reach. `cho`, in another department, may not even know of her.

const home = servedHome();
const clients: Record<string, McpClient> = {};
const tokens: Record<string, string> = {};

const task = async (assigned_to = "ann") => ({
  task_id: (await clients.lead.call("tasks_create", { title: "Quote", assigned_to })).value.id,
});
const message = async () => ({
  task_id: (await clients.lead.call("send_to_agent", { agent_id: "ann", prompt: "p" })).value.task_id,
});
const SCHEDULE = { cron: "0 9 1 1 *", task: "t", agent_id: "ann" };
const schedule = async () => ({ schedule_id: (await clients.lead.call("schedule_task", SCHEDULE)).value.id });
const GRANT = {
  delegate: "ann",
  actions: ["documents.read"],
  resource_scope: { type: "CustomerDocs", id: "CustCo" },
  expires: "2999-01-01T00:00Z",
  stages: [{ name: "review", actions: ["email.send"] }],
};
const grant = async () => ({ delegation_id: (await clients.lead.call("grants_create", GRANT)).value.delegation_id });
const after = (arrange) => () => arrange().then(() => ({}));
let hires = 0;

const DENIED = /^Delegation from "cho" to "ann" was denied/;
const NOT_FOUND = /was not found or not visible/;
/** The call succeeds, and shows nothing of the sales department. */
const NOTHING = null;

/**
 * For each tool: arguments that concern `ann` or her manager, and what an agent out of reach is told.
 * Written out by hand, so that a new tool has to be thought about.
 */
const TABLE = {
  send_to_agent: [() => ({ agent_id: "ann", prompt: "p" }), DENIED],
  spawn_agent: [() => ({ agent_id: "ann", task: "t" }), DENIED],
  inbox_take: [after(() => clients.ann.call("send_to_agent", { agent_id: "sales-lead", prompt: "p" })), NOTHING],
  task_status: [message, NOT_FOUND],
  create_task: [() => ({ goal: "g", steps: [{ description: "d", agent: "ann" }] }), DENIED],
  schedule_task: [() => SCHEDULE, DENIED],
  schedules_list: [after(schedule), NOTHING],
  schedules_cancel: [schedule, NOT_FOUND],
  tasks_create: [() => ({ title: "t", assigned_to: "ann" }), DENIED],
  tasks_update: [async () => ({ ...(await task()), priority: "high" }), NOT_FOUND],
  tasks_claim: [() => task(""), NOT_FOUND],
  tasks_complete: [task, NOT_FOUND],
  tasks_list: [after(task), NOTHING],
  list_agents: [() => ({}), NOTHING],
  agent_status: [() => ({ agent_id: "ann" }), NOT_FOUND],
  create_agent: [
    () => ({ name: `hire-${++hires}`, reports_to: "ann" }),
    /"ann" was not found|No employee is called "ann"/,
  ],
  agent_update: [() => ({ agent_id: "ann", display_name: `Ann ${++hires}` }), NOT_FOUND],
  grants_create: [() => GRANT, DENIED],
  grants_list: [after(grant), NOTHING],
  grants_revoke: [grant, NOT_FOUND],
  grants_confirm_stage: [async () => ({ ...(await grant()), name: "review" }), NOT_FOUND],
};
const TOOLS = Object.keys(TABLE);
const argumentsFor = (tool) => TABLE[tool][0]();
const SALES = /"(ann|sales-lead)"/;

beforeAll(async () => {
  const { dir, server } = home;
  const flags = {
    admin: [],
    auditor: [],
    manager: ["--agent", "sales-lead"],
    service: ["decide", "webhook", "a2a"].flatMap((scope) => ["--scope", scope]),
  };
  for (const [role, more] of Object.entries(flags)) tokens[role] = createToken(dir, role, ...more);
  for (const [name, agent] of Object.entries({ lead: "sales-lead", cho: "cho" })) {
    clients[`${name} on stdio`] = await stdioClient(dir, agent);
    clients[`${name} on HTTP`] = await httpClient(server.url, createToken(dir, "agent", "--agent", agent));
  }
  clients.lead = clients["lead on HTTP"];
  clients.ann = await stdioClient(dir, "ann");
});
afterAll(() => Promise.all(Object.values(clients).map((client) => client.close())));

test("every tool is in the table", async () => {
  const { tools } = await clients.lead.sdk.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(TOOLS.toSorted());
});

describe.for(TOOLS)("%s", (tool) => {
  test("is for no person, no service and nobody", async () => {
    const call = {
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: tool, arguments: await argumentsFor(tool) },
    };
    for (const role of [...Object.keys(tokens), "nobody"]) {
      const { status, body } = await apiClient(home.server.url, tokens[role])("POST", "/mcp", call);
      expect([status, body.error.code], role).toEqual(
        role === "nobody" ? [401, "unauthenticated"] : [403, "forbidden"],
      );
    }
  });

  test.for(["stdio", "HTTP"])("on %s gives nothing to an agent out of reach, and works in reach", async (transport) => {
    const [args, told] = [await argumentsFor(tool), TABLE[tool][1]];
    const before = await state();
    const stranger = await clients[`cho on ${transport}`].call(tool, args);
    expect(stranger).toMatchObject({
      ok: told === NOTHING,
      text: told ? expect.stringMatching(told) : expect.not.stringMatching(SALES),
    });
    expect(await state()).toEqual(before);

    const lead = await clients[`lead on ${transport}`].call(tool, args);
    expect(lead.ok, lead.text).toBe(true);
    if (told === NOTHING) expect(lead.text).toMatch(SALES);
    expect(stranger.text + lead.text).not.toContain(SECRET);
  });
});

test("a secret in config.toml reaches no reply and no log, even from the line that breaks the file", async () => {
  const { dir, server } = home;
  const calls = [];
  for (const tool of TOOLS) calls.push([tool, await argumentsFor(tool)]);
  write(dir, "config.toml", `[api]\nkey = "${SECRET}\n`);
  const replies = [];
  for (const [tool, args] of calls)
    for (const client of Object.values(clients)) replies.push((await client.call(tool, args)).text);
  expect(replies.join()).toContain("The policy is unavailable");

  const logs = ["tool_calls.jsonl", "security_audit.jsonl", "orgate/orgate.db", "orgate/orgate.db-wal"];
  const printed = [server.output(), ...Object.values(clients).map((client) => client.printed())];
  for (const text of [...replies, ...printed, ...logs.map((file) => read(dir, file))])
    expect(text).not.toContain(SECRET);
});

/** All that a tool can change. */
async function state() {
  const admin = apiClient(home.server.url, tokens.admin);
  const lists = ["work", "tasks", "plans", "schedules", "grants"].map((list) => admin("GET", `/api/${list}`));
  return [sharedFiles(home.dir), ...(await Promise.all(lists))];
}
