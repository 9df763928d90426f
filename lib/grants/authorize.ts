import { canonical, containersOf, departmentsOf, isPath, isWithin, type Entity } from "@/lib/cedar/entity";
import { DELEGATE } from "@/lib/cedar/hand-over-forbids";
import type { Placed } from "@/lib/cedar/heads";
import { worstOf } from "@/lib/cedar/policy-set";
import type { ProfileReading } from "@/lib/home/agent-folders";
import type { Policies } from "@/lib/home/policies-file";
import { decide, type World } from "@/lib/policy/decide";
import { RESTRICTIONS } from "@/lib/policy/explain";
import type { Facts } from "@/lib/policy/forbids";
import { canonicalAction, capabilityDenial, OWN_PREFIX, TOOL_ACTION, type ToolUse } from "./capabilities";
import { openActions, type Chain, type Grant } from "./grant";
import { holderObjection } from "./lapse";
import { plainMeaningOf } from "./tool-request";
import { allow, deny, verdictOn, type Verdict } from "./verdict";

export type AccessRequest = {
  principal: Entity;
  action: string;
  resource: Entity;
  /** What the resource is in. */
  parents?: readonly Entity[];
  /** The resource is an agent that the principal cannot see, and so is judged as a missing one would be. */
  hidden?: boolean;
  /** The resource's. */
  attributes?: Facts["resource"];
  principalAttributes?: Facts["principal"];
  actionAttributes?: Facts["action"];
  context?: Facts["context"];
  delegationId?: string;
  /** The tool call behind the request, if Orgate saw one. Its action is another if settings.toml maps the tool. */
  call?: ToolUse;
};

/** What a request is judged against. */
export type Grounds = {
  world: World;
  profileOf(agent: string): ProfileReading;
  policies: Policies;
  chainOf(delegationId: string): Chain;
  now: string;
};

/** A request apart from who makes it. */
type Matter = { action: string; resource: Placed; call: ToolUse | undefined; facts: Facts; underGrant: boolean };

/** May this principal do this, by its own authority or under a grant? Every interface asks this function. */
export function authorize(grounds: Grounds, request: AccessRequest): Verdict {
  const { world, now } = grounds;
  const { type, id: agent } = canonical(request.principal);
  if (type !== "Agent") return deny.invalid_request({ cause: "the subject's type must be agent" });
  const matter = matterOf(world, request);
  const ownFacts = { ...matter.facts, principal: request.principalAttributes };

  if (request.delegationId === undefined) {
    if (isHandOver(matter)) return verdictOn(decide(world, agent, matter.resource.id, { facts: ownFacts }));
    // A run that has started goes on when its agent is paused.
    const standing = request.call ? "active" : world.standingOf(agent);
    if (standing === "active") return authorityOf(grounds, agent, { ...matter, facts: ownFacts });
    return standing === "missing" ? deny.unknown_agent({ agent }) : deny.agent_inactive({ agent });
  }

  const chain = grounds.chainOf(request.delegationId);
  const objection =
    holderObjection(world, chain, agent, now) ?? chain.map((grant) => excessOver(grant, matter)).find(Boolean);
  if (objection) return objection;

  const first = chain.at(-1)!;
  const basis = authorityOf(grounds, first.delegator, matter);
  if (!basis.allowed) return { ...basis, grant: first.delegation_id };
  for (const { delegate, delegation_id: grant } of chain.toReversed()) {
    const facts = { ...(grant === request.delegationId ? ownFacts : matter.facts), grant };
    const verdict = authorityOf(grounds, delegate, { ...matter, facts });
    if (!verdict.allowed) return { ...verdict, grant };
  }
  const { action } = matter;
  return allow.granted({
    grant: chain[0]!,
    agent: first.delegator,
    action,
    policies: basis.policies,
    basis: basis.text,
  });
}

function matterOf({ org }: World, request: AccessRequest): Matter {
  const action = canonicalAction(request.action);
  const resource = canonical(request.resource);
  const args = { ...(request.context?.input as object) };
  const files = isPath(resource) ? [resource.id] : [];
  const named = action.startsWith(TOOL_ACTION) ? { tool: action.slice(TOOL_ACTION.length), args, files } : undefined;
  return {
    action,
    resource: { ...resource, containers: containersOf(request.hidden ? null : org, resource, request.parents) },
    call: request.call ?? named,
    facts: { resource: request.attributes, action: request.actionAttributes, context: request.context },
    underGrant: request.delegationId !== undefined,
  };
}

function isHandOver({ action, resource, call }: Matter): boolean {
  return action === DELEGATE && resource.type === "Agent" && !call;
}

function excessOver(grant: Grant, { action, resource }: Matter): Verdict | undefined {
  if (!openActions(grant).includes(action)) {
    const stage = grant.stages.find(({ actions }) => actions.includes(action))?.name;
    return stage ? deny.stage_not_confirmed({ grant, action, stage }) : deny.action_not_granted({ grant, action });
  }
  return isWithin(grant.resource_scope, resource, resource.containers)
    ? undefined
    : deny.out_of_scope({ grant, resource });
}

/** What the org, capabilities and policies say of one agent. Under a grant it needs no permit of its own. */
function authorityOf(grounds: Grounds, agent: string, matter: Matter): Verdict {
  const { world, now } = grounds;
  const { action, resource, call, facts, underGrant } = matter;
  const lacking = call && capabilityDenial(agent, grounds.profileOf(agent), call, underGrant);
  if (lacking) return lacking;
  if (call && action !== TOOL_ACTION + call.tool) {
    // Mapping a tool to another action must not get it past a forbid on the tool itself.
    const plain = plainMeaningOf(call);
    for (const named of plain.resources) {
      const verdict = authorityOf(grounds, agent, {
        ...matter,
        action: plain.action,
        resource: { ...named, containers: containersOf(world.org, named) },
      });
      if (!verdict.allowed) return verdict;
    }
  }

  if (action === DELEGATE && resource.type === "Agent") {
    const handOver = decide(world, agent, resource.id, { facts });
    if (handOver.allowed) return allow.capability({ agent, action });
    if (RESTRICTIONS.includes(handOver.reason)) return { ...verdictOn(handOver), handOver: undefined };
    return deny.out_of_reach({ agent, target: resource.id });
  }

  // An agent's tools come from its capabilities. Only a grant holds a mapped tool to the permits of its action.
  const forbidsOnly = action.startsWith(TOOL_ACTION) || (call !== undefined && !underGrant);
  const set = forbidsOnly ? grounds.policies.forbidding() : grounds.policies.all().value;
  if (!set) return deny.policies_unavailable();
  if (!world.org && (!forbidsOnly || underGrant || set.forbids.length > 0)) return deny.org_unavailable();

  const principal = { type: "Agent", id: agent, containers: departmentsOf(world.org, agent) };
  const asked = { principal, action, resource, facts, now };
  const answers = [set.ask(asked, forbidsOnly ? set.forbids : set.policies)];
  if (action.startsWith(TOOL_ACTION)) {
    // A forbid may spell one of Orgate's tools as Claude Code does.
    const spelled = action.replace(TOOL_ACTION, TOOL_ACTION + OWN_PREFIX);
    answers.push(
      set.ask(
        { ...asked, action: spelled },
        set.forbids.filter(({ actions }) => actions?.includes(spelled)),
      ),
    );
  }
  const answer = worstOf(answers);
  const about = { agent, action, policies: answer.policies };
  switch (answer.outcome) {
    case "permit":
      return allow.permitted(about);
    case "silent":
      return forbidsOnly || facts.grant ? allow.capability(about) : deny.no_permit({ ...about, resource });
    case "forbid":
      return deny.forbidden_by_policy(about);
    case "error":
      return deny.policy_error({ ...about, cause: answer.cause });
    case "invalid":
      return deny.invalid_request(answer);
  }
}
