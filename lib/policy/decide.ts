import { LIMITS } from "@/lib/common/limits";
import type { Ban, Facts, Forbids } from "./forbids";
import { A2A_CLIENT, DEFAULT_TARGET, isOutsideSender } from "./ids";
import type { Org } from "./org";
import type { Json, Pair, Policy, Rules } from "./rules";

export type Standing = "active" | "inactive" | "missing";

/** What a decision looks at. */
export interface World {
  readonly rules: Rules;
  /** Null while org.toml is unreadable, or missing from a home that had one. */
  readonly org: Org | null;
  standingOf(id: string): Standing;
  /** The `[permissions]` of an agent's own file, or undefined while that cannot be read. */
  permissionsOf(id: string): Readonly<Record<string, Json>> | undefined;
  /** Null while the Cedar policies cannot be read. */
  forbids(): Forbids | null;
  /** The one agent whose role is `main`, if there is exactly one. */
  mainAgent(): string | undefined;
}

export type Permission = "can_send_cross_agent" | "can_schedule_tasks" | "can_create_agents";

export const ALLOW_REASONS = [
  "own_work",
  "system_sender",
  "open_policy",
  "manages",
  "reports_to",
  "same_department",
  "pair",
  "one_way_pair",
] as const;
export const DENY_REASONS = [
  "invalid_agent_id",
  "self_delegation",
  "a2a_not_trusted",
  "unknown_agent",
  "agent_inactive",
  "config_unavailable",
  "delegation_disabled",
  "org_unavailable",
  "reverse_pair_only",
  "chain_too_deep",
  "no_hierarchy_relation",
  "missing_department",
  "different_department",
  "permission_denied",
  "policies_unavailable",
  "forbidden_by_policy",
  "policy_error",
] as const;
export type AllowReason = (typeof ALLOW_REASONS)[number];
export type DenyReason = (typeof DENY_REASONS)[number];
export type Reason = AllowReason | DenyReason;

export type Evidence = {
  /** The reporting line from the sender to the target, both included. */
  path?: string[];
  departments?: { sender: string; target: string };
  pair?: Pair;
  /** The one that is unknown or inactive. */
  agent?: string;
  /** The one that the sender lacks. */
  permission?: Permission;
} & Partial<Ban>;

type Ruling = ({ allowed: true; reason: AllowReason } | { allowed: false; reason: DenyReason }) & {
  evidence: Evidence;
};
export type Decision = Ruling & { sender: string; target: string; policy: Policy | null };

const allow = (reason: AllowReason, evidence: Evidence = {}): Ruling => ({ allowed: true, reason, evidence });
const deny = (reason: DenyReason, evidence: Evidence = {}): Ruling => ({ allowed: false, reason, evidence });

/** What a hand-over may bring beside its two parties. */
export type Circumstances = {
  /** Naming oneself in a task, a step or a schedule is not delegation. */
  mayBeSelf?: boolean;
  /** One that the sender needs besides `can_send_cross_agent`. */
  permission?: Permission;
  facts?: Facts;
};

/** May `from` hand work to `to`? Every interface asks this function, and the first rule that matches wins. */
export function decide(world: World, from: string, to: string, circumstances: Circumstances = {}): Decision {
  const sender = from.trim();
  const target = resolveTarget(world, to);
  const related =
    judge(world, sender, target, circumstances.mayBeSelf) ?? whyUnrelated(world.rules, world.org!, sender, target);
  // Last, so that a refused agent learns of a restriction only for a target that it can see.
  const { allowed, reason, evidence } =
    (related.allowed && restrictionOn(world, sender, target, circumstances)) || related;
  return { allowed, reason, evidence, sender, target, policy: world.rules.policy } as Decision;
}

/** Whether status and relations alone allow it, which is what makes one agent known to another. */
export function isRelated(world: World, sender: string, target: string): boolean {
  return resolveTarget(world, target) === target && judge(world, sender, target)?.allowed === true;
}

/** What denies a hand-over that the relations allow: the sender's permissions, then the forbids. */
export function restrictionOn(
  world: World,
  sender: string,
  target: string,
  { permission: extra, facts }: Circumstances = {},
): Ruling | undefined {
  if (!isOutsideSender(sender)) {
    const permissions = world.permissionsOf(sender);
    if (!permissions) return deny("agent_inactive", { agent: sender });
    const needed = [sender === target ? undefined : ("can_send_cross_agent" as const), extra];
    const permission = needed.find((one) => one && !hasPermission(permissions, one));
    if (permission) return deny("permission_denied", { permission });
  }
  if (sender === target) return undefined;
  const forbids = world.forbids();
  if (!forbids) return deny("policies_unavailable");
  const ban = forbids.against(world.org, sender, target, facts);
  return ban && deny(ban.error === undefined ? "forbidden_by_policy" : "policy_error", ban);
}

/** An absent permission is on. Any written value but `true` is off, so that a quoted "false" does what was meant. */
export function hasPermission(permissions: ReturnType<World["permissionsOf"]>, permission: Permission): boolean {
  return permissions !== undefined && (permissions[permission] ?? true) === true;
}

/** The id that a typed target stands for. */
export function resolveTarget(world: World, typed: string): string {
  const id = typed.trim();
  return id === DEFAULT_TARGET ? (world.mainAgent() ?? id) : id;
}

/** Undefined for two agents that nothing relates. */
function judge(world: World, sender: string, target: string, mayBeSelf = false): Ruling | undefined {
  const { rules, org } = world;
  if (!sender || !target) return deny("invalid_agent_id");
  if (sender === target && (!mayBeSelf || isOutsideSender(sender))) return deny("self_delegation");
  if (sender === A2A_CLIENT && !rules.a2aTrusted) return deny("a2a_not_trusted");

  const fromSystem = isOutsideSender(sender);
  const targetStanding = world.standingOf(target);
  const senderStanding = fromSystem ? "active" : world.standingOf(sender);
  if (targetStanding === "missing") return deny("unknown_agent", { agent: target });
  if (senderStanding === "missing") return deny("unknown_agent", { agent: sender });
  if (senderStanding === "inactive") return deny("agent_inactive", { agent: sender });
  if (targetStanding === "inactive") return deny("agent_inactive", { agent: target });
  if (sender === target) return allow("own_work");
  // With no org nobody's department is known, and a forbid about one would forbid nothing.
  if (!org && world.forbids()?.namesDepartments) return deny("org_unavailable");
  if (fromSystem) return allow("system_sender");

  if (rules.policy === null) return deny("config_unavailable");
  if (rules.policy === "none") return deny("delegation_disabled");
  if (rules.policy === "open") return allow("open_policy");
  return org ? judgeRelation(rules, org, sender, target) : deny("org_unavailable");
}

function judgeRelation(rules: Rules, org: Org, sender: string, target: string): Ruling | undefined {
  const down = lineUp(org.above(target), target, sender);
  if (down) return allow("manages", { path: down.reverse() });
  const up = lineUp(org.above(sender), sender, target);
  if (up) return allow("reports_to", { path: up });

  const departments = departmentsOf(org, sender, target);
  if (rules.policy === "department" && departments.sender !== "" && departments.sender === departments.target) {
    return allow("same_department", { departments });
  }

  const link = rules.partnersOf(sender).get(target);
  if (link === "reverse_pair_only") return deny(link, { pair: [target, sender], departments });
  return link && allow(link, { pair: [sender, target] });
}

function whyUnrelated(rules: Rules, org: Org, sender: string, target: string): Ruling {
  const departments = departmentsOf(org, sender, target);
  const path = distantLine(org, sender, target) ?? distantLine(org, target, sender)?.reverse();
  if (path) return deny("chain_too_deep", { path, departments });
  if (rules.policy === "hierarchy") return deny("no_hierarchy_relation", { departments });
  return deny(departments.sender && departments.target ? "different_department" : "missing_department", {
    departments,
  });
}

function departmentsOf(org: Org, sender: string, target: string): NonNullable<Evidence["departments"]> {
  return { sender: org.departmentOf(sender), target: org.departmentOf(target) };
}

function lineUp(chain: readonly string[], junior: string, senior: string): string[] | undefined {
  const hops = chain.indexOf(senior) + 1;
  return hops > 0 ? [junior, ...chain.slice(0, hops)] : undefined;
}

function distantLine(org: Org, junior: string, senior: string): string[] | undefined {
  return org.above(junior).length === LIMITS.hops ? lineUp(org.walkUp(junior), junior, senior) : undefined;
}
