import { describe, expect, test } from "vitest";
import { checkToolCall } from "@/lib/gate/check-tool-call";
import { grantForWork, grantObjection } from "@/lib/gate/grant-for-work";
import { confirmStageByPlan } from "@/lib/gate/mark-stage";
import { confirmStage, getGrant, revokeGrant } from "@/lib/operations/grants";
import { agentActor } from "@/tests/support/context";
import { readRows, replaceIn, write } from "@/tests/support/home";
import { inHours, openScene, setCapabilities, SUB_RECORD } from "./scene";

const MAPPING = `[tools.read_doc]\naction = "documents.read"\nresource_type = "CustomerDocs"\nresource_argument = "customer"\n`;
const inRun = (context, agent, grant = undefined) => ({ ...context, actor: { ...agentActor(agent), grant } });
const outcome = (promise) =>
  promise.then(
    () => "passes",
    (error) => error.code,
  );

describe("a tool call", () => {
  test("is tool.<name> on the agents that it names, and a denial is audited", async () => {
    const { grant, context, dir } = openScene("");
    const actions = ["tool.send_to_agent", "tool.mcp__orgate__create_task"];
    const id = await grant({ actions, resource_scope: { type: "Department", id: "research" } });
    const calling = (tool, args) => outcome(checkToolCall(inRun(context, "research-agent", id), tool, args));
    expect(await calling("send_to_agent", { agent_id: " market-watch\n" })).toBe("passes");
    expect(await calling("send_to_agent", { agent_id: "boss", prompt: "private words" })).toBe("out_of_scope");
    expect(await calling("create_task", { steps: [{ agent: "market-watch" }] })).toBe("passes");
    expect(await calling("create_task", { steps: [{ agent: "market-watch" }, { agent: "default" }] })).toBe(
      "out_of_scope",
    );
    expect(await calling("list_agents", {})).toBe("action_not_granted");
    const rows = readRows(dir, "tool_calls.jsonl");
    expect(rows.map(({ target }) => target)).toEqual(["boss", "boss", "list_agents"]);
    expect(rows[0]).toMatchObject({ tool_name: "access_denied", path_kind: "send_to_agent", delegation_id: id });
    expect(JSON.stringify(rows)).not.toContain("private words");
  });

  test("that is refused for `default` does not name a hidden main agent", async () => {
    const { grant, context, dir } = openScene("");
    replaceIn(dir, "agents/boss/agent.toml", '"main"', '"specialist"');
    replaceIn(dir, "agents/outsider/agent.toml", '"specialist"', '"main"');
    const id = await grant({ actions: ["tool.send_to_agent"], resource_scope: { type: "Department", id: "research" } });
    const call = checkToolCall(inRun(context, "research-agent", id), "send_to_agent", { agent_id: "default" });
    await expect(call).rejects.toThrow('Agent::"default" is outside');
  });

  test("follows its mapping in settings.toml", async () => {
    const { grant, context, dir } = openScene();
    const run = inRun(context, "research-agent", await grant());
    const reading = (customer) => outcome(checkToolCall(run, "read_doc", { customer }));
    expect(await reading("CustCo")).toBe("action_not_granted");
    write(dir, "orgate/settings.toml", MAPPING);
    expect(await reading("CustCo")).toBe("passes");
    expect(await reading(["CustCo", "OtherCo"])).toBe("out_of_scope");
    for (const unusable of [undefined, [], { id: "CustCo" }]) expect(await reading(unusable)).toBe("invalid_request");
    setCapabilities(dir, "acme-assist", 'denied_tools = ["read_doc"]');
    expect(await reading("CustCo")).toBe("tool_not_allowed");
    write(dir, "orgate/settings.toml", "[tools");
    expect(await reading("CustCo")).toBe("settings_unavailable");
  });

  test.each([
    ["allowed_tools = []", "passes"],
    ['allowed_tools = ["Read"]', "passes"],
    ['allowed_tools = ["Read", "tasks_create"]', "tool_not_allowed"],
    ['allowed_tools = ["list_agents"]', "passes"],
    ['allowed_tools = ["mcp__orgate"]', "passes"],
    ['allowed_tools = ["mcp__duduclaw__*"]', "passes"],
    ['allowed_tools = ["mcp__other__list_agents"]', "tool_not_allowed"],
    ['denied_tools = ["mcp__orgate__list_agents"]', "tool_not_allowed"],
    ['denied_tools = ["Bash(rm:*)"]', "passes"],
  ])("with no grant goes by %s", async (toml, expected) => {
    const { context, dir } = openScene("permit (not Cedar at all");
    setCapabilities(dir, "research-agent", toml);
    expect(await outcome(checkToolCall(inRun(context, "research-agent"), "list_agents", {}))).toBe(expected);
  });
});

describe("work", () => {
  test("passed on from a run inherits a sub-grant that follows its parent's stages", async () => {
    const { grant, context, ask, run } = openScene();
    const id = await grant();
    const inGrantedRun = inRun(context, "research-agent", id);
    const child = await grantForWork(inGrantedRun, "market-watch");
    expect(await grantForWork(inGrantedRun, "market-watch")).toBe(child);
    expect(await grantForWork(inGrantedRun, "research-agent")).toBe(id);
    expect(await grantForWork(inRun(context, "research-agent"), "market-watch")).toBeNull();
    expect(await run(getGrant, { id: child })).toMatchObject({ parent: id, inherited: true });

    const sending = () => ask(child, { agent: "market-watch", action: "email.send" }).reason;
    expect(sending()).toBe("stage_not_confirmed");
    await run(confirmStage, { id, name: "review" });
    expect(sending()).toBe("granted");
    await run(revokeGrant, { id });
    expect(await outcome(grantForWork(inGrantedRun, "market-watch"))).toBe("grant_revoked");
  });

  test("takes an attached grant only from its delegator, for its delegate", async () => {
    const { grant, context } = openScene();
    const id = await grant();
    expect(await grantForWork(inRun(context, "acme-assist"), "research-agent", id)).toBe(id);
    expect(await grantForWork(context, "research-agent", id)).toBe(id);
    expect(await outcome(grantForWork(inRun(context, "acme-assist"), "market-watch", id))).toBe("not_the_delegate");
    expect(await outcome(grantForWork(inRun(context, "market-watch"), "research-agent", id))).toBe("not_found");
  });

  test("cannot shed the run's grant through another grant, or by asking its delegator to confirm", async () => {
    const { grant, context, run } = openScene();
    const [id, unrelated] = [await grant(), await grant(SUB_RECORD)];
    const inGrantedRun = inRun(context, "research-agent", id);
    expect(await outcome(grantForWork(inGrantedRun, "market-watch", unrelated))).toBe("outside_run_grant");
    expect(await outcome(grant({ ...SUB_RECORD, parent: await grant() }, inGrantedRun.actor))).toBe(
      "outside_run_grant",
    );
    expect(await run(getGrant, { id: await grant(SUB_RECORD, inGrantedRun.actor) })).toMatchObject({ parent: id });

    const { actor } = inRun(context, "acme-assist", await grantForWork(inGrantedRun, "acme-assist"));
    expect(await outcome(run(confirmStage, { id, name: "review" }, actor))).toBe("not_the_delegator");
  });

  test("waits for a grant that has not started, and is refused by one that has ended", async () => {
    const { grant, instance } = openScene();
    const objection = async (changes) => grantObjection(instance, await grant(changes), "research-agent");
    expect(await objection({})).toBeUndefined();
    expect(await objection({ not_before: inHours(1) })).toMatchObject({ code: "not_yet_valid", status: 503 });
    expect(await objection({ expires: inHours(-1) })).toMatchObject({ code: "grant_expired", status: 403 });
    expect(grantObjection(instance, "dlg_nothing", "research-agent")).toMatchObject({ status: 403 });
  });

  test("in a plan confirms the stage of its name, unless the delegate did it or planned it", async () => {
    const { grant, instance, ask } = openScene();
    const id = await grant();
    await confirmStageByPlan(instance, id, "draft", "boss", "acme-assist");
    await confirmStageByPlan(instance, id, "review", "research-agent", "acme-assist");
    await confirmStageByPlan(instance, id, "review", "market-watch", "research-agent");
    expect(ask(id, { action: "email.send" }).allowed).toBe(false);
    await confirmStageByPlan(instance, id, "review", "boss", "acme-assist");
    expect(ask(id, { action: "email.send" }).allowed).toBe(true);
  });
});
