import { groupBy } from "@/lib/common/collections";
import { NO_FORBIDS, type Ban, type Facts, type Forbids } from "@/lib/policy/forbids";
import type { Org } from "@/lib/policy/org";
import { containersOf, departmentsOf, type Entity } from "./entity";
import { entityOf, type Placed } from "./heads";
import { idsNamedBy } from "./named-entities";
import type { CedarPolicy } from "./parse-policies";
import { worstOf, type Answer, type PolicySet } from "./policy-set";

export const DELEGATE = "delegate";

/** Counting for a whole org asks about every two kinds of agent, and each name in a forbid makes one more kind. */
export const COUNTED_NAMES = { inOne: 40, inAll: 500 } as const;

/**
 * Which forbids to go by: all; those that can be counted for a whole org; or, of those, the ones that hold for any
 * request at any time.
 */
export type Selection = "all" | "countable" | "lasting";

/** An agent has no attribute of its own, so a policy can tell two apart only by an id or a department that it names. */
type Names = { agents: Set<string>; departments: Set<string> };

export type HandOverForbid = Names & { policy: CedarPolicy; countable: boolean; answers: Map<string, Answer> };

type Index = Names & { byHead: Map<string, HandOverForbid[]> };

const found = new WeakMap<PolicySet, { forbids: HandOverForbid[]; indexes: Map<Selection, Index> }>();

/** The forbids whose head does not rule out a hand-over between agents. */
export function handOverForbidsIn(set: PolicySet): HandOverForbid[] {
  if (!found.has(set)) found.set(set, { forbids: describe(set.forbids.filter(isAboutHandOvers)), indexes: new Map() });
  return found.get(set)!.forbids;
}

/** The forbids on hand-overs at one moment. */
export function forbidsOf(set: PolicySet, selection: Selection = "all"): Forbids {
  const index = indexOf(set, selection);
  if (index.byHead.size === 0) return NO_FORBIDS;
  const now = new Date().toISOString();
  // What reads the time or the request holds for this moment alone.
  const passing = new Map<HandOverForbid, Map<string, Answer>>();
  const answersOf = (forbid: HandOverForbid): Map<string, Answer> =>
    forbid.policy.facts.length === 0
      ? forbid.answers
      : (passing.get(forbid) ?? passing.set(forbid, new Map()).get(forbid)!);

  function against(org: Org | null, sender: string, target: string, facts?: Facts): Ban | undefined {
    const principal = { type: "Agent", id: sender, containers: departmentsOf(org, sender) };
    const resource = { type: "Agent", id: target, containers: containersOf(org, { type: "Agent", id: target }) };
    const request = { principal, action: DELEGATE, resource, facts: facts ?? {}, now };
    const answers = headsFor(principal, resource)
      .flatMap((head) => index.byHead.get(head) ?? [])
      .map((forbid) => {
        if (facts && forbid.policy.facts.length > 0) return set.ask(request, [forbid.policy]);
        const [cached, kinds] = [
          answersOf(forbid),
          JSON.stringify([kindAmong(forbid, org, sender), kindAmong(forbid, org, target)]),
        ];
        const answer = cached.get(kinds) ?? set.ask({ ...request, facts: {} }, [forbid.policy]);
        // A failure of the engine says nothing about the next request.
        if (answer.outcome !== "invalid" && forbid.countable) cached.set(kinds, answer);
        return answer;
      });
    const answer = worstOf(answers);
    if (answer.outcome === "silent") return undefined;
    return "cause" in answer ? { policies: answer.policies, error: answer.cause } : { policies: answer.policies };
  }

  return {
    identity: index,
    namesDepartments: index.departments.size > 0,
    against,
    kindOf: (org, agent) => kindAmong(index, org, agent),
  };
}

function kindAmong({ agents, departments }: Names, org: Org | null, agent: string): string {
  const department = org?.departmentOf(agent) ?? "";
  return `${agents.has(agent) ? agent : ""} ${departments.has(department) ? department : ""}`.trimEnd();
}

function isAboutHandOvers({ json, actions }: CedarPolicy): boolean {
  const mayBeAgent = (constraint: typeof json.resource, containers: string[]): boolean => {
    const named = entityOf(constraint);
    if (constraint.op === "is" && constraint.entity_type !== "Agent") return false;
    return named === undefined || named.type === "Agent" || containers.includes(named.type);
  };
  return (
    (actions?.includes(DELEGATE) ?? true) &&
    mayBeAgent(json.principal, ["Department"]) &&
    mayBeAgent(json.resource, ["Department", "Tool"])
  );
}

function describe(policies: readonly CedarPolicy[]): HandOverForbid[] {
  const counted = new Set<string>();
  return policies.map((policy) => {
    const [agents, departments] = [idsNamedBy(policy, "Agent"), idsNamedBy(policy, "Department")];
    const names = [...agents, ...departments.map((name) => ` ${name}`)];
    const added = names.filter((name) => !counted.has(name));
    const countable = names.length <= COUNTED_NAMES.inOne && counted.size + added.length <= COUNTED_NAMES.inAll;
    if (countable) for (const name of added) counted.add(name);
    return { policy, agents: new Set(agents), departments: new Set(departments), countable, answers: new Map() };
  });
}

function indexOf(set: PolicySet, selection: Selection): Index {
  const all = handOverForbidsIn(set);
  const { indexes } = found.get(set)!;
  if (!indexes.has(selection)) {
    const chosen = all.filter(
      ({ countable, policy }) =>
        selection === "all" || (countable && (selection === "countable" || policy.facts.length === 0)),
    );
    indexes.set(selection, {
      byHead: groupBy(chosen, ({ policy: { json } }) => headOf(entityOf(json.principal), entityOf(json.resource))),
      agents: new Set(chosen.flatMap(({ agents }) => [...agents])),
      departments: new Set(chosen.flatMap(({ departments }) => [...departments])),
    });
  }
  return indexes.get(selection)!;
}

/** Where a forbid is filed: under what its principal must be in, or else its resource. */
function headOf(principal: Entity | undefined, resource?: Entity): string {
  return principal ? `from ${principal.type} ${principal.id}` : resource ? `to ${resource.type} ${resource.id}` : "";
}

function headsFor(principal: Placed, resource: Placed): string[] {
  return [
    ...[principal, ...principal.containers].map((entity) => headOf(entity)),
    ...[resource, ...resource.containers, undefined].map((entity) => headOf(undefined, entity)),
  ];
}
