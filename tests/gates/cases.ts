import type { Reason } from "@/lib/policy/decide";
import { SMALL_ORG, type TestOrg } from "@/tests/support/org";

/** The small org, with some odd agents, and a line of 21 below ann. */
export const ORG: TestOrg = {
  agents: [
    ...SMALL_ORG.agents,
    { id: "temp", reports_to: "ops-lead" },
    { id: "upper", reports_to: "ops-lead", department: "Sales" },
    { id: "asleep", reports_to: "ann", status: "paused" },
    { id: "gone", reports_to: "ann", status: "deleted" },
    ...Array.from({ length: 21 }, (_, index) => ({
      id: `level-${index + 1}`,
      reports_to: index ? `level-${index}` : "ann",
    })),
  ],
};

export type Case = {
  from: string;
  to: string;
  reason: Reason;
  /** The id that `to` stands for, if it is not `to` itself. */
  target?: string;
  /** What follows `[delegation]` in config.toml. */
  config?: string;
  orgBroken?: true;
  /** The cause may pass, so work that was accepted earlier waits instead of being refused. */
  passing?: true;
};

const OPEN = 'policy = "open"';
const TRUSTED = "[acp]\ntrusted = true";

export const CASES: Record<string, Case> = {
  "down the line": { from: "ann", to: "intern", reason: "manages" },
  "up the line": { from: "ann", to: "ceo", reason: "reports_to" },
  "a colleague": { from: "ann", to: "bob", reason: "same_department" },
  "an id with spaces": { from: "ann", to: " bob\n", target: "bob", reason: "same_department" },
  "the main agent as default": { from: "ann", to: "default", target: "ceo", reason: "reports_to" },
  "a pair": { from: "ann", to: "cho", config: 'allow = [["cho", "ann"]]', reason: "pair" },
  "a one-way pair": { from: "ann", to: "cho", config: 'allow_one_way = [["ann", "cho"]]', reason: "one_way_pair" },
  "anyone, under open": { from: "ann", to: "cho", config: OPEN, reason: "open_policy" },
  "20 hops": { from: "ann", to: "level-20", reason: "manages" },

  "21 hops": { from: "ann", to: "level-21", reason: "chain_too_deep" },
  "another department": { from: "ann", to: "cho", reason: "different_department" },
  "sales to Sales": { from: "ann", to: "upper", reason: "different_department" },
  "no department": { from: "ann", to: "temp", reason: "missing_department" },
  "a colleague, under hierarchy": {
    from: "ann",
    to: "bob",
    config: 'policy = "hierarchy"',
    reason: "no_hierarchy_relation",
  },
  "against a one-way pair": {
    from: "ann",
    to: "cho",
    config: 'allow_one_way = [["cho", "ann"]]',
    reason: "reverse_pair_only",
  },
  "a report, under none": { from: "ann", to: "intern", config: 'policy = "none"', reason: "delegation_disabled" },
  "oneself as default, under open": {
    from: "ceo",
    to: "default",
    target: "ceo",
    config: OPEN,
    reason: "self_delegation",
  },
  "a missing agent, under open": { from: "ann", to: "__proto__", config: OPEN, reason: "unknown_agent" },
  "an id in the wrong case": { from: "ann", to: "Bob", reason: "unknown_agent" },
  "no target": { from: "ann", to: "", reason: "invalid_agent_id" },
  "a deleted report": { from: "ann", to: "gone", reason: "agent_inactive" },
  "a paused report": { from: "ann", to: "asleep", reason: "agent_inactive", passing: true },
  "a mistyped policy": {
    from: "ann",
    to: "bob",
    config: 'policy = "heirarchy"',
    reason: "config_unavailable",
    passing: true,
  },
  "a broken org.toml": { from: "ann", to: "intern", orgBroken: true, reason: "org_unavailable", passing: true },

  "the heartbeat, under none": { from: "heartbeat", to: "cho", config: 'policy = "none"', reason: "system_sender" },
  "the dashboard": { from: "dashboard", to: "cho", reason: "system_sender" },
  "the dashboard, to a deleted agent": { from: "dashboard", to: "gone", reason: "agent_inactive" },
  "a webhook": { from: "webhook", to: "cho", reason: "system_sender" },
  "a webhook, to a missing agent": { from: "webhook", to: "nobody", reason: "unknown_agent" },
  "a trusted outsider": { from: "a2a-client", to: "cho", config: TRUSTED, reason: "system_sender" },
  "an outsider, under open": { from: "a2a-client", to: "cho", config: OPEN, reason: "a2a_not_trusted" },
  "a made-up sender, under open": { from: "stranger", to: "cho", config: OPEN, reason: "unknown_agent" },
  "no sender, under open": { from: "", to: "cho", config: OPEN, reason: "invalid_agent_id" },
};
