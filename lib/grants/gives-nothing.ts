import { ANY_TOOL_TARGET, containersOf, isPath, isWithin, type Entity } from "@/lib/cedar/entity";
import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import { entitiesNamedBy } from "@/lib/cedar/named-entities";
import type { CedarPolicy } from "@/lib/cedar/parse-policies";
import { NOW } from "@/lib/cedar/policy-reads";
import { PolicySet } from "@/lib/cedar/policy-set";
import { toolsOf } from "@/lib/home/agent-file";
import type { ProfileReading } from "@/lib/home/agent-folders";
import { authorize, type AccessRequest, type Grounds } from "./authorize";
import { TOOL_ACTION } from "./capabilities";
import { openActions, type Chain } from "./grant";
import { lapseOf } from "./lapse";
import { canName } from "./tool-request";
import { deny, type Verdict } from "./verdict";

type Probe = Pick<AccessRequest, "resource" | "parents">;

/**
 * Why no request at all would be allowed under a chain at this moment, if so. It asks the one decision about the
 * likeliest requests, and takes each condition that depends on the request to go the grant's way.
 *
 * Orgate does not know what contains what in other systems. It takes two containers to have nothing in
 * common, unless the grant is `proven` by a use under the present policies.
 */
export function whyNothing(grounds: Grounds, chain: Chain, proven = false): Verdict | undefined {
  const grant = chain[0]!;
  const objection = lapseOf(grounds.world, chain, grounds.now) ?? unknownScope(grounds, grant.resource_scope);
  if (objection) return objection;

  const { all, forbidding } = grounds.policies;
  const hopeful: Grounds = {
    ...grounds,
    policies: {
      all: () => (all().problem ? all() : { value: atBest(all().value!) }),
      forbidding: () => forbidding() && atBest(forbidding()!),
    },
    profileOf: (agent) => withWholeTools(grounds.profileOf(agent)),
    chainOf: () => chain,
  };
  const principal = { type: "Agent", id: grant.delegate };
  let first: Verdict | undefined;
  for (const action of openActions(grant)) {
    for (const probe of probesFor(grounds, chain, action, proven)) {
      const verdict = authorize(hopeful, { principal, action, ...probe, delegationId: grant.delegation_id });
      if (verdict.allowed) return undefined;
      first ??= verdict;
    }
  }
  return first ?? deny.tools_out_of_scope({ grant });
}

function unknownScope({ world }: Grounds, { type, id }: Entity): Verdict | undefined {
  if (type === "Agent" && world.standingOf(id) === "missing") return deny.unknown_agent({ agent: id });
  return type === "Department" && world.org?.hasDepartment(id) === false
    ? deny.empty_department({ department: id })
    : undefined;
}

function* probesFor(
  { world: { org }, policies }: Grounds,
  chain: Chain,
  action: string,
  proven: boolean,
): Iterable<Probe> {
  const scope = chain[0]!.resource_scope;
  const isAnyTool = scope.type === "Tool" && scope.id === ANY_TOOL_TARGET.id;
  if (action.startsWith(TOOL_ACTION) && !proven && !canName(action.slice(TOOL_ACTION.length), scope)) return;
  const agents = scope.type === "Department" ? org?.membersOf(scope.id) : isAnyTool ? org?.rows.keys() : undefined;
  if (action === DELEGATE && agents) {
    for (const id of agents) yield { resource: { type: "Agent", id } };
    return;
  }
  yield { resource: scope };
  if (scope.type === "Agent") return;
  yield { resource: { type: "Thing", id: "" }, parents: [scope] };

  const containing = containersOf(org, scope);
  const mayOverlap = (other: Entity, isOneThing: boolean): boolean => {
    if (isWithin(scope, other, containersOf(org, other)) || isWithin(other, scope, containing)) return true;
    if (isPath(scope) && isPath(other)) return false;
    return proven || (isOneThing && other.type !== scope.type);
  };
  for (const policy of (action.startsWith(TOOL_ACTION) ? undefined : policies.all().value)?.policies ?? []) {
    const { effect, resource, conditions } = policy.json;
    if (effect !== "permit" || policy.actions?.includes(action) === false) continue;
    const isOneThing = resource.op === "==" || JSON.stringify(conditions).includes('"==":{"left":{"Var":"resource"}');
    const named = entitiesNamedBy([resource, conditions]).filter((one) => mayOverlap(one, isOneThing));
    const types = JSON.stringify([resource, conditions]).match(/(?<="entity_type":")[^"]+/g) ?? [];
    for (const entity of named) yield { resource: entity, parents: [scope] };
    for (const type of new Set(["Thing", ...types])) {
      const id = type === "Agent" && scope.type === "Department" ? org?.membersOf(scope.id)[0] : "";
      for (const others of [[], ...named.map((entity) => [entity]), named])
        yield { resource: { type, id: id ?? "" }, parents: [scope, ...containing, ...others] };
    }
  }
}

const hopefulSets = new WeakMap<PolicySet, PolicySet>();

/** Without the forbids that depend on the request, and without the conditions of the permits that do. */
function atBest(set: PolicySet): PolicySet {
  const hopeful = (policy: CedarPolicy): CedarPolicy[] => {
    if (policy.facts.every((path) => path === "context.delegation_id" || path === NOW)) return [policy];
    return policy.json.effect === "permit"
      ? [{ ...policy, source: { ...policy.json, conditions: [] }, decimals: [] }]
      : [];
  };
  if (!hopefulSets.has(set)) hopefulSets.set(set, new PolicySet(set.policies.flatMap(hopeful), "at best"));
  return hopefulSets.get(set)!;
}

/** Some call of a tool gets past an entry for part of it, such as `Bash(git:*)`, in either list. */
function withWholeTools(reading: ProfileReading): ProfileReading {
  if (!reading.value) return reading;
  const allowed_tools = toolsOf(reading.value, "allowed_tools").map((entry) => entry.split("(")[0]!);
  const denied_tools = toolsOf(reading.value, "denied_tools").filter((entry) => !/\((?!\*\))/.test(entry));
  return { value: { ...reading.value, capabilities: { allowed_tools, denied_tools } } };
}
