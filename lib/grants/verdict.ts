import type { Entity } from "@/lib/cedar/entity";
import { quote, type Text } from "@/lib/common/text";
import type { Decision } from "@/lib/policy/decide";
import { causeOf, listPolicies, POLICIES_UNAVAILABLE, policyFailed } from "@/lib/policy/explain";
import type { PolicyName } from "@/lib/policy/forbids";
import { showEntity, type Grant } from "./grant";

/** A decision about an action on a resource, with the condition or the policies that settled it. */
export type Verdict = {
  allowed: boolean;
  reason: AccessReason | Decision["reason"];
  text: Text;
  policies: PolicyName[];
  /** The agent whose authority settled it. */
  agent?: string;
  /** The link of the chain that settled it. */
  grant?: string;
  /** The cause may go away by itself, as a pause does, so work should wait for it. */
  passing?: true;
  /** Set if the request was a plain hand-over. */
  handOver?: Decision;
};

type About = { agent: string; action: string; policies: PolicyName[] };
type InGrant = { grant: Grant };

const ALLOWS = {
  permitted: ({ agent, action, policies }: About) => ({
    en: `${agent} may do ${action} by the policy ${listPolicies(policies).en}.`,
    zh: `權限政策 ${listPolicies(policies).zh}允許 ${agent} 執行 ${action}。`,
  }),
  capability: ({ agent, action }: Omit<About, "policies">) => ({
    en: `${agent} may do ${action}, and no policy forbids it.`,
    zh: `${agent} 本身可以執行 ${action}，也沒有權限政策禁止。`,
  }),
  granted: ({ grant, action, basis }: InGrant & About & { basis: Text }) => ({
    en: `The grant ${grant.delegation_id} covers ${action} here. ${basis.en}`,
    zh: `授權 ${grant.delegation_id} 涵蓋這次的 ${action}。${basis.zh}`,
  }),
};

const DENIALS = {
  unknown_grant: () => ({ en: "There is no grant with that delegation_id.", zh: "找不到這個 delegation_id 的授權。" }),
  not_the_delegate: ({ agent }: { agent: string }) => ({
    en: `That grant was not given to ${quote(agent)}.`,
    zh: `這項授權不是給 ${quote(agent)} 的。`,
  }),
  action_not_granted: ({ grant, action }: InGrant & { action: string }) => ({
    en: `The grant ${grant.delegation_id} does not list ${quote(action)}.`,
    zh: `授權 ${grant.delegation_id} 不包含 ${quote(action)}。`,
  }),
  stage_not_confirmed: ({ grant, action, stage }: InGrant & { action: string; stage: string }) => ({
    en: `${action} joins the grant ${grant.delegation_id} only once the step ${quote(stage)} is confirmed.`,
    zh: `要等步驟 ${quote(stage)} 確認後，授權 ${grant.delegation_id} 才會包含 ${action}。`,
  }),
  out_of_scope: ({ grant, resource }: InGrant & { resource: Entity }) => ({
    en: `${showEntity(resource)} is outside ${showEntity(grant.resource_scope)}, the scope of the grant ${grant.delegation_id}.`,
    zh: `${showEntity(resource)} 不在授權 ${grant.delegation_id} 的範圍 ${showEntity(grant.resource_scope)} 內。`,
  }),
  tools_out_of_scope: ({ grant }: InGrant) => ({
    en: `No call of ${grant.actions.join(", ")} names anything in ${showEntity(grant.resource_scope)}. A file tool needs a Folder as its scope, and Tool::"*" suits any tool.`,
    zh: `${grant.actions.join("、")} 的呼叫不會涉及 ${showEntity(grant.resource_scope)} 中的任何對象。檔案工具的範圍必須是 Folder，而 Tool::"*" 適用於所有工具。`,
  }),
  not_yet_valid: ({ grant }: InGrant) => ({
    en: `The grant ${grant.delegation_id} starts at ${grant.not_before}.`,
    zh: `授權 ${grant.delegation_id} 要到 ${grant.not_before} 才生效。`,
  }),
  grant_expired: ({ grant }: InGrant) => ({
    en: `The grant ${grant.delegation_id} expired at ${grant.expires}.`,
    zh: `授權 ${grant.delegation_id} 已於 ${grant.expires} 到期。`,
  }),
  grant_revoked: ({ grant }: InGrant) => ({
    en: `The grant ${grant.delegation_id} was revoked at ${grant.revoked_at}.`,
    zh: `授權 ${grant.delegation_id} 已於 ${grant.revoked_at} 撤銷。`,
  }),
  out_of_reach: ({ agent, target }: Partial<InGrant> & { agent: string; target: string }) => ({
    en: `${agent} may not delegate to ${quote(target)} at present.`,
    zh: `${agent} 目前不能委派給 ${quote(target)}。`,
  }),
  no_permit: ({ agent, action, resource }: Omit<About, "policies"> & { resource: Entity }) => ({
    en: `No policy lets ${agent} do ${quote(action)} on ${showEntity(resource)}.`,
    zh: `沒有任何權限政策允許 ${agent} 對 ${showEntity(resource)} 執行 ${quote(action)}。`,
  }),
  forbidden_by_policy: ({ agent, action, policies }: About) => ({
    en: `The policy ${listPolicies(policies).en} forbids ${agent} to do ${quote(action)} here.`,
    zh: `權限政策 ${listPolicies(policies).zh}禁止 ${agent} 在此執行 ${quote(action)}。`,
  }),
  policy_error: ({ policies, cause }: About & { cause: string }) => policyFailed(policies, cause),
  tool_not_allowed: ({ agent, tool }: { agent: string; tool: string }) => ({
    en: `The [capabilities] of ${agent} do not allow the tool ${quote(tool)}.`,
    zh: `${agent} 的 [capabilities] 不允許使用工具 ${quote(tool)}。`,
  }),
  capabilities_unavailable: ({ agent }: { agent: string }) => ({
    en: `The agent.toml of ${agent} cannot be read, so it is not known which tools it may use. Run orgate doctor.`,
    zh: `無法讀取 ${agent} 的 agent.toml，因此無法得知它可以使用哪些工具。請執行 orgate doctor。`,
  }),
  policies_unavailable: () => POLICIES_UNAVAILABLE,
  settings_unavailable: () => ({
    en: "orgate/settings.toml cannot be used, so tool calls that depend on it are denied. Run orgate doctor.",
    zh: "orgate/settings.toml 無法使用，因此依賴它的工具呼叫都會被拒絕。請執行 orgate doctor。",
  }),
  org_unavailable: () => ({
    en: "org.toml is unavailable, so nobody's department is known.",
    zh: "org.toml 無法使用，因此無法得知任何人的部門。",
  }),
  unknown_agent: ({ agent }: { agent: string }) => ({
    en: `There is no employee ${quote(agent)}.`,
    zh: `沒有 ${quote(agent)} 這位 AI 員工。`,
  }),
  empty_department: ({ department }: { department: string } & Partial<InGrant>) => ({
    en: `Nobody is in the department ${quote(department)}.`,
    zh: `部門 ${quote(department)} 沒有任何成員。`,
  }),
  agent_inactive: ({ agent }: { agent: string }) => ({ en: `${agent} is not active.`, zh: `${agent} 目前未啟用。` }),
  invalid_request: ({ cause }: { cause: string }) => policyFailed([], cause),
};

export type AccessReason = keyof typeof ALLOWS | keyof typeof DENIALS;
type Wordings = Record<string, (facts: never) => Text>;
type Verdicts<Table extends Wordings> = { [Key in keyof Table]: (...facts: Parameters<Table[Key]>) => Verdict };

function verdictsOf<Table extends Wordings>(allowed: boolean, table: Table): Verdicts<Table> {
  const constructors = Object.entries(table).map(([reason, word]) => [
    reason,
    (facts: Partial<About & InGrant> = {}) => {
      const { agent, grant, policies = [] } = facts;
      return { allowed, reason, text: word(facts as never), policies, agent, grant: grant?.delegation_id };
    },
  ]);
  return Object.fromEntries(constructors);
}

export const allow = verdictsOf(true, ALLOWS);
export const deny = verdictsOf(false, DENIALS);

export function verdictOn(handOver: Decision): Verdict {
  const { allowed, reason, sender, evidence } = handOver;
  return { allowed, reason, text: causeOf(handOver), policies: evidence.policies ?? [], agent: sender, handOver };
}
