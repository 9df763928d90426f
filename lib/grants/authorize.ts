import { quote } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide } from "@/lib/policy/decide";
import { hasTool, plainToolName } from "./capabilities";
import { cedarTime, toCedarRecord } from "@/lib/cedar/values";
import { canonical, containersOf, departmentsOf, isWithin, TYPE_NAME, type Entity } from "@/lib/cedar/entity";
import { openActions, type Chain, type Grant } from "./grant";
import { holderObjection } from "./lapse";
import type { PolicySet, Question } from "@/lib/cedar/policy-set";
import { allow, deny, type Verdict } from "./verdict";

export type AccessRequest = {
  principal: Entity;
  action: string;
  resource: Entity;
  /** What the resource is in. */
  parents?: readonly Entity[];
  attributes?: Record<string, unknown>;
  context?: Record<string, unknown>;
  delegationId?: string;
  /** The tool behind an action that settings.toml maps it to. */
  tool?: string;
};

/** What a request is judged against. `policies` gives undefined while their file is broken. */
export type Grounds = {
  snapshot: Snapshot;
  policies(): PolicySet | undefined;
  chainOf(delegationId: string): Chain;
  now: string;
};

/** A request apart from who makes it. */
type Matter = Omit<Question, "principal" | "departments"> & { tool: string | undefined };

export const TOOL_ACTION = "tool.";

export function canonicalAction(action: string): string {
  return action.startsWith(TOOL_ACTION) ? TOOL_ACTION + plainToolName(action.slice(TOOL_ACTION.length)) : action;
}

/** May this principal do this, by its own authority or under a grant? Every interface asks this function. */
export function authorize(grounds: Grounds, request: AccessRequest): Verdict {
  const { snapshot, now } = grounds;
  const { type, id: agent } = canonical(request.principal);
  if (type !== "Agent") return deny.invalid_request({ cause: "the subject's type must be agent" });
  const matter = matterOf(grounds, request);
  if (!matter) return deny.invalid_request({ cause: "its context or properties are nested too deeply" });

  if (request.delegationId === undefined) {
    const standing = snapshot.standingOf(agent);
    if (standing === "active") return authorityOf(grounds, agent, matter);
    return standing === "missing" ? deny.unknown_agent({ agent }) : deny.agent_inactive({ agent });
  }

  const chain = grounds.chainOf(request.delegationId);
  const objection =
    holderObjection(snapshot, chain, agent, now) ?? chain.map((grant) => excessOver(grant, matter)).find(Boolean);
  if (objection) return objection;

  const first = chain.at(-1)!;
  const basis = authorityOf(grounds, first.delegator, matter);
  if (!basis.allowed) return { ...basis, grant: first.delegation_id };
  for (const grant of chain.toReversed()) {
    const verdict = authorityOf(grounds, grant.delegate, matter, grant);
    if (!verdict.allowed) return { ...verdict, grant: grant.delegation_id };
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

function matterOf({ snapshot, now }: Grounds, request: AccessRequest): Matter | undefined {
  const attributes = toCedarRecord(request.attributes ?? {});
  // The asker may claim neither the time nor a grant that was not checked.
  const context = toCedarRecord({ ...request.context, now: null, delegation_id: null });
  if (!attributes || !context) return undefined;
  const action = canonicalAction(request.action);
  const resource = canonical(request.resource);
  return {
    action,
    tool: request.tool ?? (action.startsWith(TOOL_ACTION) ? action.slice(TOOL_ACTION.length) : undefined),
    resource,
    containers: containersOf(snapshot.org, resource, request.parents),
    attributes,
    context: { ...context, now: cedarTime(now) },
  };
}

function excessOver(grant: Grant, { action, resource, containers }: Matter): Verdict | undefined {
  if (!openActions(grant).includes(action)) {
    const stage = grant.stages.find(({ actions }) => actions.includes(action))?.name;
    return stage ? deny.stage_not_confirmed({ grant, action, stage }) : deny.action_not_granted({ grant, action });
  }
  return isWithin(grant.resource_scope, resource, containers) ? undefined : deny.out_of_scope({ grant, resource });
}

/** What the org, capabilities and policies say of one agent. Under a grant it needs no permit of its own. */
function authorityOf(grounds: Grounds, agent: string, matter: Matter, under?: Grant): Verdict {
  const { snapshot } = grounds;
  const { action, resource, tool } = matter;
  if (!snapshot.org) return deny.org_unavailable();
  if (tool !== undefined && !hasTool(snapshot.profile(agent).value, tool))
    return deny.tool_not_allowed({ agent, tool });
  const delegates = action === "delegate" && resource.type === "Agent";
  if (delegates && !decide(snapshot, agent, resource.id).allowed)
    return deny.out_of_reach({ agent, target: resource.id });

  const ownNeed = delegates || action.startsWith(TOOL_ACTION) ? "no_objection" : "permit";
  const need = under ? "no_further_objection" : ownNeed;
  const question = {
    ...matter,
    principal: { type: "Agent", id: agent },
    departments: departmentsOf(snapshot.org, agent),
    context: under ? { ...matter.context, delegation_id: under.delegation_id } : matter.context,
  };
  const answer = grounds.policies()?.ask(question, need);
  if (!answer) return deny.policies_unavailable();
  const about = { agent, action, policies: answer.policies };
  switch (answer.outcome) {
    case "permit":
      return allow.permitted(about);
    case "silent":
      return need === "permit" ? deny.no_permit({ ...about, resource }) : allow.capability(about);
    case "forbid":
      return deny.forbidden_by_policy(about);
    case "error":
      return deny.policy_error({ ...about, cause: answer.cause });
    case "invalid": {
      // Cedar's own words for this commonest cause are hard to read.
      const type = [resource, ...matter.containers].find((entity) => !TYPE_NAME.test(entity.type))?.type;
      if (type === undefined) return deny.invalid_request(answer);
      return deny.invalid_request({ cause: `the type ${quote(type)} may hold only letters, digits and _` });
    }
  }
}
