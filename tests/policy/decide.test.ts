import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Home } from "@/lib/home/home";
import { checkDelegation } from "@/lib/operations/delegation/check";
import { decide, isRelated } from "@/lib/policy/decide";
import { denialForAgent } from "@/lib/policy/explain";
import { canSee } from "@/lib/policy/visibility";
import { anyWorld, worldOf } from "../support/arbitraries";
import { replaceIn, write } from "../support/home";
import { openHome, testHome } from "../support/open-home";

const config = (text) => (dir) => write(dir, "config.toml", text);
const delegation = (text) => config(`[delegation]\n${text}`);
const status = (id, value) => (dir) => replaceIn(dir, `agents/${id}/agent.toml`, '"active"', value);
const remove = (file) => (dir) => rmSync(join(dir, file), { recursive: true });
const both =
  (...steps) =>
  (dir) =>
    steps.forEach((step) => step(dir));
const claimsToLead = (dir) => replaceIn(dir, "agents/cho/agent.toml", '"ops-lead"', '"ann"');

const CASES = [
  ["an empty id", " ", "bob", "invalid_agent_id"],
  ["oneself", "ann", " ann", "self_delegation"],
  ["the main agent to default, even under open", "ceo", "default", "self_delegation", delegation('policy = "open"')],
  ["default is the main agent", "ann", "default", "reports_to"],
  [
    "default with two main agents",
    "ann",
    "default",
    "unknown_agent",
    (dir) => replaceIn(dir, "agents/bob/agent.toml", "specialist", "main"),
  ],
  ["an untrusted A2A caller", "a2a-client", "nobody", "a2a_not_trusted"],
  ["trust must be the boolean", "a2a-client", "ann", "a2a_not_trusted", config('[acp]\ntrusted = "true"')],
  ["a trusted A2A caller", "a2a-client", "ann", "system_sender", config("[acp]\ntrusted = true")],
  ["ids are trimmed", "ann", " bob\n", "same_department"],
  ["ids are case-sensitive", "ann", "Bob", "unknown_agent"],
  ["so are system senders", "Dashboard", "bob", "unknown_agent"],
  ["a path is no id", "ann", "../agents/bob", "unknown_agent"],
  ["a property of objects is no agent", "constructor", "__proto__", "unknown_agent"],
  ["a system sender is no target", "ann", "cron", "unknown_agent"],
  ["a paused target", "dashboard", "bob", "agent_inactive", status("bob", '"paused"')],
  ["an agent that DuDuClaw removed", "bob", "ann", "agent_inactive", status("bob", '"deleted"')],
  ["an agent whose file is broken", "bob", "ann", "agent_inactive", status("bob", '"act')],
  ["a paused manager still links the chain", "ceo", "ann", "manages", status("sales-lead", '"paused"')],
  ["a system sender, whatever the config", "cron", "ann", "system_sender", config("[[")],
  ["a broken config", "ann", "bob", "config_unavailable", config("[[")],
  ["a mistyped policy", "ann", "bob", "config_unavailable", delegation('policy = "heirarchy"')],
  ["a policy that is no string", "ann", "bob", "config_unavailable", delegation("policy = 1")],
  ["a config that vanished", "ann", "bob", "config_unavailable", remove("config.toml")],
  ["policy none", "ceo", "ann", "delegation_disabled", delegation('policy = "none"')],
  [
    "policy open, however it is spelled",
    "ann",
    "cho",
    "open_policy",
    config('\uFEFF[delegation]\r\npolicy = " OPEN "\r\n'),
  ],
  ["open needs no org.toml", "ann", "cho", "open_policy", both(delegation('policy = "open"'), remove("org.toml"))],
  ["an edited mirror", "ann", "cho", "different_department", claimsToLead],
  ["an edited mirror and no org.toml", "ann", "cho", "org_unavailable", both(claimsToLead, remove("org.toml"))],
  ["a broken org.toml", "ceo", "ann", "org_unavailable", (dir) => write(dir, "org.toml", "[agents")],
  [
    "a newer org.toml",
    "ceo",
    "ann",
    "org_unavailable",
    (dir) => replaceIn(dir, "org.toml", "schema = 1", "schema = 2"),
  ],
  ["an org.toml with no schema", "ceo", "intern", "manages", (dir) => replaceIn(dir, "org.toml", "schema = 1", "")],
  ["a folder that vanished", "ann", "bob", "agent_inactive", remove("agents/bob")],
  [
    "a folder with no row",
    "ann",
    "bob",
    "missing_department",
    (dir) => replaceIn(dir, "org.toml", "agents.bob]", "agents.x]"),
  ],
  ["hierarchy ignores departments", "ann", "bob", "no_hierarchy_relation", delegation('policy = "hierarchy"')],
  ["a pair, either way round", "ann", "cho", "pair", delegation('allow = [["cho", " ann"]]')],
  [
    "a pair after malformed entries",
    "ann",
    "cho",
    "pair",
    delegation('allow = [["x"], 5, ["a", "a"], ["ann", "cho"]]'),
  ],
  ["three are no pair", "ann", "cho", "different_department", delegation('allow = [["ann", "cho", "bob"]]')],
  ["a one-way pair", "ann", "cho", "one_way_pair", delegation('allow_one_way = [["ann", "cho"]]')],
  ["a one-way pair, backwards", "cho", "ann", "reverse_pair_only", delegation('allow_one_way = [["ann", "cho"]]')],
  ["no department", "intern", "bob", "missing_department"],
];

test.for(CASES)("%s", ([, from, to, reason, arrange]) => {
  const dir = testHome();
  const home = new Home(dir);
  decide(home.snapshot(), from, to);
  arrange?.(dir);
  expect(decide(home.snapshot(), from, to).reason).toBe(reason);
});

test("on a chain of 22, 20 hops allow and 21 do not, in checks and lists alike", () => {
  const rows = new Map(
    Array.from({ length: 22 }, (_, level) => [
      `n${level}`,
      { reports_to: level ? `n${level - 1}` : "", department: "" },
    ]),
  );
  const world = worldOf(rows);
  const reasons = [
    ["n0", "n20"],
    ["n20", "n0"],
    ["n0", "n21"],
    ["n21", "n0"],
  ].map(([from, to]) => decide(world, from, to).reason);
  expect(reasons).toEqual(["manages", "reports_to", "chain_too_deep", "chain_too_deep"]);
  expect([canSee(world, "n0", "n20"), canSee(world, "n0", "n21")]).toEqual([true, false]);
  expect(world.org.below("n0")).toHaveLength(20);
});

test("the org's indexes agree with walking it", () => {
  fc.assert(
    fc.property(anyWorld, ({ org, ids }) => {
      for (const id of ids) {
        const line = new Set([id]);
        for (const member of line) if (org.managerOf(member)) line.add(org.managerOf(member));
        expect([id, ...org.walkUp(id)]).toEqual([...line]);
        expect(org.above(id)).toEqual(org.walkUp(id).slice(0, 20));
        expect(org.below(id).sort()).toEqual(ids.filter((other) => org.above(other).includes(id)).sort());
      }
    }),
  );
});

test("with no restriction, agents are related just where the decision allows", () => {
  fc.assert(
    fc.property(anyWorld, (world) => {
      for (const [sender, target] of world.ids.flatMap((first) => world.ids.map((second) => [first, second]))) {
        expect(isRelated(world, sender, target)).toBe(decide(world, sender, target).allowed);
      }
    }),
  );
});

test("an agent is told the same about a hidden target and a missing one", () => {
  const snapshot = new Home(testHome()).snapshot();
  const told = (target) => denialForAgent(snapshot, decide(snapshot, "ann", target));
  expect(told("cho").replace("cho", "ghost")).toBe(told("ghost"));
  expect(told("cho")).toMatch(/"ann" to "cho".*department policy/);
});

test("while org.toml is broken an agent is told that, for any target", () => {
  const dir = testHome();
  write(dir, "org.toml", "x =");
  const snapshot = new Home(dir).snapshot();
  const told = (target) => denialForAgent(snapshot, decide(snapshot, "ann", target));
  expect(told("sales-lead")).toContain("org chart is unavailable");
  expect(told("sales-lead").replace("sales-lead", "ghost")).toBe(told("ghost"));
});

test("an admin sees both departments, is offered their merge, and is never told to open the policy", async () => {
  const { dir, run } = openHome();
  replaceIn(dir, "org.toml", /(agents\.bob\]\n.*\n.*)"sales"/, '$1"Sales"');
  const answer = await run(checkDelegation, { from: "ann", to: "bob" });
  expect(answer.message).toContain('ann ("sales") and bob ("Sales")');
  expect(answer.fixes).toMatchObject([
    { kind: "merge_departments", from: "Sales", to: "sales" },
    { kind: "add_pair", pair: ["ann", "bob"] },
    { kind: "through_manager", manager: "sales-lead" },
  ]);
  expect(JSON.stringify(answer)).not.toContain("open");
});

test("a mistyped policy gets a suggestion", async () => {
  const { dir, run } = openHome();
  delegation('policy = "heirarchy"')(dir);
  expect((await run(checkDelegation, { from: "ann", to: "bob" })).message).toContain('Did you mean "hierarchy"?');
});
