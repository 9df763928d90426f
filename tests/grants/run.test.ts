import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { connectAgent } from "@/lib/operations/connect";
import { getGrant } from "@/lib/operations/grants";
import { stdioClient } from "@/tests/mcp/client";
import { read, readRows, write } from "@/tests/support/home";
import { orgate } from "@/tests/support/processes";
import { CUSTCO, inHours, openScene, READING } from "./scene";

const SETTINGS = `runner = "script"

[runners.script]
command = ${JSON.stringify([process.execPath, join(import.meta.dirname, "runner.mjs")])}
sandbox = false

[tools.mcp__docs__read]
action = "documents.read"
resource_type = "CustomerDocs"
resource_argument = "customer"

[tools.mcp__mail__send]
action = "email.send"
resource_type = "CustomerDocs"
resource_argument = "about"
`;
const says = (words) => expect.stringContaining(words);

/** acme-assist on its MCP server, and a dispatcher whose runner makes the calls that it is sent. */
async function openTeam() {
  const scene = openScene();
  write(scene.dir, "orgate/settings.toml", SETTINGS);
  for (const id of ["research-agent", "market-watch"]) await scene.run(connectAgent, { id });
  const assistant = await stdioClient(scene.dir, "acme-assist");
  onTestFinished(() => assistant.close());
  const ask = async (tool, args) => {
    const { ok, text, value } = await assistant.call(tool, args);
    expect(ok, text).toBe(true);
    return value;
  };
  const grant = async (terms) =>
    (await ask("grants_create", { delegate: "research-agent", expires: inHours(1), ...terms })).delegation_id;
  const send = (delegation_id, work) =>
    ask("send_to_agent", { agent_id: "research-agent", prompt: JSON.stringify(work), delegation_id });
  const dispatch = () => JSON.parse(orgate(scene.dir, ["dispatch", "--once", "--json"]).stdout).items;
  return { ...scene, ask, grant, send, dispatch };
}

test("a run under a grant reads one customer's documents, and sends email only after the review", async () => {
  const { dir, run, ask, grant, send, dispatch } = await openTeam();
  const id = await grant({
    actions: READING,
    resource_scope: CUSTCO,
    stages: [{ name: "review", actions: ["email.send"] }],
  });
  const email = ["mcp__mail__send", { about: "CustCo" }];
  await send(id, {
    calls: [
      ["mcp__docs__read", { customer: "CustCo" }],
      ["mcp__docs__read", { customer: "OtherCo" }],
      email,
      ["Bash", { command: "ls" }],
      ["mcp__orgate__grants_confirm_stage", { delegation_id: id, name: "review" }],
      ["mcp__orgate__tasks_list", {}],
    ],
  });
  const notListed = says('does not list "tool.grants_confirm_stage"');
  expect(JSON.parse(dispatch()[0].output)).toEqual([
    { hook: "ok" },
    { hook: says('CustomerDocs::"OtherCo" is outside') },
    { hook: says('the step "review"') },
    { hook: says('does not list "tool.Bash"') },
    { hook: notListed, mcp: notListed },
    { hook: "ok", mcp: "ok" },
  ]);
  expect(await run(getGrant, { id })).toMatchObject({ uses: 1, refusals: 5 });
  expect(readRows(dir, "tool_calls.jsonl").filter((row) => row.tool_name === "access_denied")).toHaveLength(5);

  await ask("grants_confirm_stage", { delegation_id: id, name: "review" });
  await send(id, { calls: [email] });
  expect(JSON.parse(dispatch()[0].output)).toEqual([{ hook: "ok" }]);

  await send(id, { calls: [email] });
  await ask("grants_revoke", { delegation_id: id });
  expect(dispatch()).toMatchObject([{ attempt: 0, message: says("was revoked") }]);
  expect((await ask("grants_list", { state: "ended" })).items).toMatchObject([{ delegation_id: id, state: "revoked" }]);
  const events = readRows(dir, "security_audit.jsonl").map((row) => row.event_type);
  expect(events).toEqual(expect.arrayContaining(["grant_created", "grant_stage_confirmed", "grant_revoked"]));
});

test("work passed on from a granted run is bound too, and work with no grant is not", async () => {
  const { run, grant, send, dispatch } = await openTeam();
  const id = await grant({ actions: ["tool.send_to_agent", "tool.Read"], resource_scope: { type: "Tool", id: "*" } });
  const work = {
    calls: [
      ["Read", { file_path: "/srv/notes.md" }],
      ["Bash", { command: "ls" }],
    ],
  };
  await send(id, {
    calls: [["mcp__orgate__send_to_agent", { agent_id: "market-watch", prompt: JSON.stringify(work) }]],
  });
  const passedOn = [...dispatch(), ...dispatch()].find(({ target }) => target === "market-watch");
  expect(JSON.parse(passedOn.output)).toEqual([{ hook: "ok" }, { hook: says("does not list") }]);
  expect(await run(getGrant, { id: passedOn.delegation_id })).toMatchObject({ parent: id, inherited: true, uses: 1 });

  await send(undefined, work);
  expect(JSON.parse(dispatch()[0].output)).toEqual([{ hook: "ok" }, { hook: "ok" }]);
});

test("an MCP server that a run starts without its environment is still under the grant", async () => {
  const { grant, send, dispatch } = await openTeam();
  await send(await grant({ actions: READING, resource_scope: CUSTCO }), {
    hideEnvironment: true,
    calls: [["mcp__orgate__list_agents", {}]],
  });
  expect(JSON.parse(dispatch()[0].output)).toMatchObject([{ mcp: says("does not list") }]);
});

test("a delegate cannot confirm its own stage through a plan of its own", async () => {
  const { run, grant, send, dispatch } = await openTeam();
  const stages = [{ name: "review", actions: ["email.send"] }];
  const id = await grant({ actions: ["tool.create_task"], resource_scope: { type: "Tool", id: "*" }, stages });
  const description = JSON.stringify({ calls: [] });
  const steps = [
    { description, agent: "market-watch", name: "review" },
    { description, agent: "research-agent" },
  ];
  await send(id, { calls: [["mcp__orgate__create_task", { goal: "Send it", steps }]] });
  const items = [...dispatch(), ...dispatch(), ...dispatch()];
  expect(items.map(({ state }) => state)).toEqual(["done", "done", "done"]);
  expect(await run(getGrant, { id })).toMatchObject({ stages: [{ confirmed_at: null }] });
});

test("Codex is told to pass the grant on to the MCP server", async () => {
  const { dir, run } = openScene();
  const file = "agents/research-agent/.codex/config.toml";
  write(dir, file, '[mcp_servers.orgate]\nenv_vars = ["TZ"]\n');
  for (let time = 0; time < 2; time++) await run(connectAgent, { id: "research-agent", runtime: "codex" });
  expect(parse(read(dir, file)).mcp_servers.orgate.env_vars).toEqual(["TZ", "ORGATE_DELEGATION_ID", "ORGATE_WORK_ID"]);
});

test("the delegator's plan confirms the stage once another agent has done the step", async () => {
  const { ask, grant, dispatch } = await openTeam();
  const stages = [{ name: "review", actions: ["email.send"] }];
  const delegation_id = await grant({ actions: READING, resource_scope: CUSTCO, stages });
  const description = JSON.stringify({ calls: [["mcp__mail__send", { about: "CustCo" }]] });
  const research = { description, agent: "research-agent", delegation_id };
  const steps = [research, { description, agent: "market-watch", name: "review" }, research];
  await ask("create_task", { goal: "Report to CustCo", steps });
  const [before, , after] = [...dispatch(), ...dispatch(), ...dispatch()].map(({ output }) => JSON.parse(output));
  expect([before, after]).toEqual([[{ hook: says('the step "review"') }], [{ hook: "ok" }]]);
});
