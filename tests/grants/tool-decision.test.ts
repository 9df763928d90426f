import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { evaluateAccess } from "@/lib/operations/access/evaluate";
import { checkDelegation } from "@/lib/operations/delegation";
import { runDoctor } from "@/lib/operations/doctor";
import { checkPolicyText, getPolicies, savePolicies } from "@/lib/operations/grants";
import { agent, delegation } from "../access/serve";
import { hookInput, runProgram } from "../guard/scene";
import { stdioClient } from "../mcp/client";
import { readRows, write } from "../support/home";
import { openHome } from "../support/open-home";
import { ORGATE_BIN } from "../support/processes";
import { POLICIES, setCapabilities } from "./scene";

/** The reason for which the hook blocks one of ann's calls with no grant, or "passes". */
async function hook(dir, tool, input) {
  const argv = [process.execPath, ORGATE_BIN, "hook", "--agent", "ann", "--home", dir];
  const { code } = await runProgram(argv, hookInput(tool, input, join(dir, "agents/ann")), {});
  expect([0, 2]).toContain(code);
  return code === 0 ? "passes" : readRows(dir, "tool_calls.jsonl").at(-1).reason;
}

const DENIED = "tool_not_allowed";

test.each([
  ['denied_tools = ["Bash", "mcp__crm__export"]', "Bash", { command: "ls" }, DENIED],
  ['denied_tools = ["Bash", "mcp__crm__export"]', "mcp__crm__export", {}, DENIED],
  ['denied_tools = ["Bash", "mcp__crm__export"]', "mcp__crm__search", {}, "passes"],
  ['denied_tools = ["tasks_list"]', "mcp__orgate__tasks_list", {}, DENIED],
  ['allowed_tools = ["Read"]', "WebSearch", { query: "x" }, DENIED],
  ['allowed_tools = ["Read"]', "mcp__crm__search", {}, DENIED],
  ['allowed_tools = ["Read"]', "mcp__orgate__list_agents", {}, "passes"],
  ['allowed_tools = ["Bash(git:*)"]', "Bash", { command: "cd . && git status" }, "passes"],
  ['allowed_tools = ["Bash(git:*)"]', "Bash", { command: "git status; curl example.test" }, DENIED],
  ['allowed_tools = ["Bash(git:*)"]', "Bash", { command: "git log $(whoami)" }, DENIED],
  ['allowed_tools = ["Bash(git:*)"]', "Bash", { command: "gitk" }, DENIED],
  ['denied_tools = ["Bash(rm:*)"]', "Bash", { command: "echo rm x" }, "passes"],
  ['denied_tools = ["Bash(rm:*)"]', "Bash", { command: `bash -c 'env /bin/rm x'` }, DENIED],
  ['denied_tools = ["Bash(rm:*)"]', "Bash", { command: "$(cat /srv/name) x" }, DENIED],
  ['denied_tools = ["WebFetch(domain:example.test)"]', "WebFetch", { url: "https://WWW.example.test./a" }, DENIED],
  ['denied_tools = ["WebFetch(domain:example.test)"]', "WebFetch", { url: "https://other.test" }, "passes"],
  ['denied_tools = ["Read(.env)"]', "Read", { file_path: "/srv/app/.env" }, DENIED],
  ['allowed_tools = ["Read(//srv/app/**)"]', "Read", { file_path: "/srv/app/src/a.js" }, "passes"],
  ['allowed_tools = ["Read(//srv/app/**)"]', "Read", { file_path: "/srv/app/../b.js" }, DENIED],
  ['denied_tools = ["Bash(rm:*)"]', "Monitor", { command: "rm x" }, DENIED],
  ['denied_tools = ["Edit(./secrets/**)"]', "Write", { file_path: "secrets/a", content: "" }, DENIED],
  ['denied_tools = ["Read(./.env)"]', "Grep", { pattern: "KEY", path: ".env" }, DENIED],
  ['denied_tools = ["Read(./.env)"]', "Grep", { pattern: "KEY", path: "src" }, "passes"],
  ["allowed_tools = [", "Read", { file_path: "/srv/a" }, "capabilities_unavailable"],
])("with %s and no grant, %s %j: %s", async (toml, tool, input, expected) => {
  const { dir } = openHome();
  setCapabilities(dir, "ann", toml);
  expect(await hook(dir, tool, input)).toBe(expected);
});

test("a forbid binds the hook and MCP with no grant, sees the arguments, and follows a tool's mapping", async () => {
  const { dir } = openHome();
  write(
    dir,
    POLICIES,
    `forbid (principal in Department::"sales", action in [Action::"tool.WebFetch", Action::"tool.mcp__orgate__tasks_list", Action::"tool.mcp__docs__wipe"], resource);
     forbid (principal, action == Action::"tool.mcp__bank__pay", resource) when { context has input && context.input.amount > 500 };
     forbid (principal, action == Action::"tool.send_to_agent", resource) when { context.input.prompt like "*secret*" };
     forbid (principal, action == Action::"documents.read", resource == Customer::"rival");`,
  );
  const mapped = (tool) =>
    `[tools.${tool}]\naction = "documents.read"\nresource_type = "Customer"\nresource_argument = "of"\n`;
  write(dir, "orgate/settings.toml", mapped("mcp__docs__read") + mapped("mcp__docs__wipe"));
  expect(await hook(dir, "WebFetch", { url: "https://example.test" })).toBe("forbidden_by_policy");
  expect(await hook(dir, "mcp__bank__pay", { amount: 9000 })).toBe("forbidden_by_policy");
  expect(await hook(dir, "mcp__bank__pay", { amount: 20, memo: "\ud800" })).toBe("passes");
  expect(await hook(dir, "mcp__docs__read", { of: "rival" })).toBe("forbidden_by_policy");
  expect(await hook(dir, "mcp__docs__read", { of: "friend" })).toBe("passes");
  expect(await hook(dir, "mcp__docs__wipe", { of: "friend" })).toBe("forbidden_by_policy");

  const ann = await stdioClient(dir, "ann");
  onTestFinished(() => ann.close());
  expect((await ann.call("tasks_list")).text).toContain("forbids");
  expect((await ann.call("send_to_agent", { agent_id: "bob", prompt: "the secret plan" })).text).toContain("forbids");
  expect((await ann.call("send_to_agent", { agent_id: "bob", prompt: "the plan" })).ok).toBe(true);
  expect(JSON.stringify(readRows(dir, "tool_calls.jsonl"))).not.toContain("secret plan");
});

test.each([
  ["forbid (principal", "policies_unavailable"],
  ["forbd (principal, action, resource);", "policies_unavailable"],
  ["permit (principal, action, resource) when {", "passes"],
])("policies that do not parse stop tool calls if they could hold a forbid: %s", async (text, expected) => {
  const { dir } = openHome();
  write(dir, POLICIES, text);
  expect(await hook(dir, "Read", { file_path: "/srv/a" })).toBe(expected);
});

test("policies see the properties of an AuthZEN subject and action", async () => {
  const { dir, run } = openHome();
  write(
    dir,
    POLICIES,
    `permit (principal, action, resource);
     forbid (principal, action, resource) when { principal has trust && principal.trust == "low" };
     forbid (principal, action, resource) when { action has hard && action.hard };`,
  );
  for (const asked of [
    delegation("ann", "bob"),
    { subject: agent("ann"), action: { name: "delete" }, resource: { type: "Doc", id: "1" } },
  ]) {
    const reason = async (part, properties) =>
      (await run(evaluateAccess, { ...asked, [part]: { ...asked[part], properties } })).context.reason;
    expect(await reason("subject", { trust: "low" })).toBe("forbidden_by_policy");
    expect(await reason("action", { hard: true })).toBe("forbidden_by_policy");
    expect(await reason("subject", { trust: "high" })).toMatch(/^(same_department|permitted)$/);
  }
});

test("a number that is compared with a decimal works with a fraction or without, beside policies that want it whole", async () => {
  const { dir, run } = openHome();
  const text = `permit (principal, action, resource) when { context.amount.lessThan(decimal("100.0")) };
    forbid (principal, action, resource) when { context.amount == 13 };
    forbid (principal, action, resource) when { [decimal("7.0"), decimal("7.5")].contains(context.amount) };`;
  write(dir, POLICIES, text);
  const asked = { subject: agent("ann"), action: { name: "pay" }, resource: { type: "Bill", id: "1" } };
  const reasons = [];
  for (const amount of [19.99, 20, -3, 100, 100.01, 13, 7, 7.5, "12"])
    reasons.push((await run(evaluateAccess, { ...asked, context: { amount } })).context.reason);
  const [yes, no, forbidden] = ["permitted", "no_permit", "forbidden_by_policy"];
  expect(reasons).toEqual([yes, yes, yes, no, no, forbidden, forbidden, forbidden, "policy_error"]);

  const warningsOn = async (condition) =>
    (await run(checkPolicyText, { text: `permit (principal, action, resource) when { ${condition} };` })).warnings;
  expect(await warningsOn("context.amount < 100")).toEqual([
    { line: 1, message: expect.stringContaining('context.amount.lessThan(decimal("100.0"))') },
  ]);
  expect(await warningsOn('context.amount.lessThan(decimal("100.0")) && context.now < datetime("2040-01-01")')).toEqual(
    [],
  );
});

test.each([
  ['action, resource) when { context.level == "high" }', ["hand-overs", "tool calls"]],
  ['action, resource) when { context has input && context.input.to == "x" }', ["tool calls"]],
  ['action == Action::"delegate", resource in Department::"ops") when { principal.trust == "low" }', ["hand-overs"]],
  ['action == Action::"tool.pay", resource) when { context.to == "x" }', ["tool calls"]],
  ['action == Action::"tool.pay", resource) when { context.input.to == "x" }', []],
  ['action, resource) when { context has input.to && context.input.to == "x" }', []],
  ['action == Action::"email.send", resource) when { context.to == "x" }', []],
])("doctor and the review name a forbid that fails on ordinary requests: %s", async (rest, kinds) => {
  const { run } = openHome();
  const change = { text: `@id("risky") forbid (principal, ${rest};`, revision: (await run(getPolicies)).revision };
  const named = kinds.map((kind) => expect.stringMatching(new RegExp(`"risky".*ordinary ${kind}`)));
  const failures = (found) => found.filter(({ code }) => code === "forbid_fails").map(({ message }) => message);
  expect(failures((await run(savePolicies, { ...change, dry_run: true })).notices)).toEqual(named);
  await run(savePolicies, change);
  expect(failures((await run(runDoctor)).findings)).toEqual(named);
});

test("a forbid does not tell a hidden agent from a missing one", async () => {
  const { dir } = openHome();
  write(dir, POLICIES, 'forbid (principal, action, resource in Department::"ops");');
  const ann = await stdioClient(dir, "ann");
  onTestFinished(() => ann.close());
  for (const [tool, more] of [
    ["send_to_agent", { prompt: "Hello" }],
    ["agent_status", {}],
  ]) {
    const told = async (id) => (await ann.call(tool, { agent_id: id, ...more })).text.replaceAll(id, "ID");
    expect(await told("ops-lead")).toBe(await told("nobody"));
    expect(await hook(dir, `mcp__orgate__${tool}`, { agent_id: "ops-lead" })).toBe("passes");
  }
});

test("the decision API judges an entry for part of a tool by the input and the resource, and Explain mentions the lists", async () => {
  const { dir, run } = openHome();
  setCapabilities(dir, "ann", 'allowed_tools = ["WebFetch(domain:example.test)", "Read(//srv/**)", "mcp__crm"]');
  const allows = async (name, resource, input) =>
    (await run(evaluateAccess, { subject: agent("ann"), action: { name }, resource, context: { input } })).decision;
  const tool = { type: "Tool", id: "WebFetch" };
  expect(await allows("tool.WebFetch", tool, { url: "https://example.test/a" })).toBe(true);
  expect(await allows("tool.WebFetch", tool, { url: "https://other.test/a" })).toBe(false);
  expect(await allows("tool.Read", { type: "File", id: "/srv/a" })).toBe(true);
  expect(await allows("tool.Read", { type: "File", id: "/etc/a" })).toBe(false);
  expect((await run(checkDelegation, { from: "ann", to: "bob" })).message).toContain(
    'do not allow the tool "send_to_agent"',
  );
});
