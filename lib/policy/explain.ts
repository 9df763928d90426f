import { closest, distance } from "fastest-levenshtein";
import { LIMITS } from "@/lib/common/limits";
import { quote, type Text } from "@/lib/common/text";
import { restrictionOn, type Decision, type Permission, type Reason, type World } from "./decide";
import type { PolicyName } from "./forbids";
import { DEFAULT_TARGET } from "./ids";
import { lookalikeKey } from "./names";
import { OFFERED_POLICIES, type Pair } from "./rules";

const named = (department = ""): Text =>
  department ? { en: quote(department), zh: quote(department) } : { en: "no department", zh: "沒有部門" };

function compareDepartments({ sender, target, evidence }: Decision): Text {
  const [own, other] = [named(evidence.departments?.sender), named(evidence.departments?.target)];
  return {
    en: `${sender} (${own.en}) and ${target} (${other.en}) share no department, reporting line or listed pair.`,
    zh: `${sender}（${own.zh}）與 ${target}（${other.zh}）不同部門，沒有上下級關係，也不在配對清單中。`,
  };
}

const NO_MAIN: Text = {
  en: 'The default target is the one employee whose agent.toml has role = "main", and there is none, or more than one. Name an employee instead.',
  zh: '預設對象是唯一一位 agent.toml 中 role = "main" 的 AI 員工，但目前沒有，或不只一位。請改為指定一位 AI 員工。',
};

const CAUSES: Record<Reason, (decision: Decision) => Text> = {
  own_work: ({ sender }) => ({ en: `It is ${sender}'s own work.`, zh: `這是 ${sender} 自己的工作。` }),
  system_sender: ({ sender }) => ({
    en: `${sender} is a system sender, which may hand work to any active employee.`,
    zh: `${sender} 是系統來源，可以委派給任何啟用中的 AI 員工。`,
  }),
  open_policy: () => ({
    en: "The policy is open, so anyone may delegate to anyone.",
    zh: "目前的政策是完全開放，任何人都能互相委派。",
  }),
  manages: ({ sender, target, evidence }) => ({
    en: `${sender} is above ${target}: ${evidence.path?.join(" → ")}.`,
    zh: `${sender} 是 ${target} 的上級：${evidence.path?.join(" → ")}。`,
  }),
  reports_to: ({ sender, target, evidence }) => ({
    en: `${sender} is below ${target}: ${evidence.path?.join(" → ")}.`,
    zh: `${sender} 是 ${target} 的下屬：${evidence.path?.join(" → ")}。`,
  }),
  same_department: ({ sender, target, evidence }) => ({
    en: `${sender} and ${target} are both in ${named(evidence.departments?.sender).en}.`,
    zh: `${sender} 與 ${target} 同屬 ${named(evidence.departments?.sender).zh} 部門。`,
  }),
  pair: ({ sender, target }) => ({
    en: `${sender} and ${target} are a listed pair.`,
    zh: `${sender} 與 ${target} 在配對清單中。`,
  }),
  one_way_pair: ({ sender, target }) => ({
    en: `A one-way pair runs from ${sender} to ${target}.`,
    zh: `有一組從 ${sender} 到 ${target} 的單向配對。`,
  }),
  invalid_agent_id: () => ({ en: "Both a sender and a target are needed.", zh: "必須同時指定委派者與對象。" }),
  self_delegation: ({ sender }) => ({ en: `${sender} cannot delegate to itself.`, zh: `${sender} 不能委派給自己。` }),
  a2a_not_trusted: () => ({
    en: "Outside A2A callers are not trusted: [acp] trusted is not true, or config.toml is unreadable.",
    zh: "尚未信任外部的 A2A 呼叫者：[acp] trusted 不是 true，或 config.toml 無法讀取。",
  }),
  unknown_agent: ({ target, evidence: { agent = "" } }) =>
    agent === DEFAULT_TARGET && target === DEFAULT_TARGET
      ? NO_MAIN
      : { en: `No employee has the id ${quote(agent)}.`, zh: `沒有 ID 為 ${quote(agent)} 的 AI 員工。` },
  agent_inactive: ({ evidence: { agent } }) => ({ en: `${agent} is not active.`, zh: `${agent} 目前未啟用。` }),
  config_unavailable: () => ({
    en: "No policy is in force, so no employee may delegate.",
    zh: "目前沒有生效的政策，所有 AI 員工都不能委派。",
  }),
  delegation_disabled: () => ({
    en: "The policy is none, so no employee may delegate.",
    zh: "目前的政策是 none，所有 AI 員工都不能委派。",
  }),
  org_unavailable: () => ({
    en: "Reporting lines and departments are unknown, so no employee may delegate.",
    zh: "無法得知上下級與部門，所有 AI 員工都不能委派。",
  }),
  reverse_pair_only: ({ sender, target }) => ({
    en: `Their pair is one-way, from ${target} to ${sender}.`,
    zh: `兩者的配對是單向的，只能由 ${target} 委派給 ${sender}。`,
  }),
  chain_too_deep: ({ sender, target, evidence: { path = [] } }) => ({
    en: `${sender} and ${target} are ${path.length - 1} levels apart, and authority reaches ${LIMITS.hops}.`,
    zh: `${sender} 與 ${target} 相隔 ${path.length - 1} 層，而權限最多只及 ${LIMITS.hops} 層。`,
  }),
  no_hierarchy_relation: ({ sender, target }) => ({
    en: `Neither of ${sender} and ${target} is above the other, and they are not a listed pair. The hierarchy policy ignores departments.`,
    zh: `${sender} 與 ${target} 沒有上下級關係，也不在配對清單中。「僅限上下級」政策不看部門。`,
  }),
  missing_department: compareDepartments,
  different_department: compareDepartments,
  permission_denied: ({ sender, evidence }) => permissionOff(sender, evidence.permission!),
  policies_unavailable: () => POLICIES_UNAVAILABLE,
  forbidden_by_policy: ({ sender, target, evidence: { policies = [] } }) => ({
    en: `The policy ${listPolicies(policies).en} forbids ${sender} to delegate to ${target}.`,
    zh: `權限政策 ${listPolicies(policies).zh}禁止 ${sender} 委派給 ${target}。`,
  }),
  policy_error: ({ evidence: { policies = [], error = "" } }) => policyFailed(policies, error),
};

/** These are met only between agents that see each other, so an agent may be told the exact cause. */
export const RESTRICTIONS: readonly Reason[] = [
  "permission_denied",
  "policies_unavailable",
  "forbidden_by_policy",
  "policy_error",
];

export function permissionOff(agent: string, permission: Permission): Text {
  return {
    en: `${agent} may not do this: its ${permission} permission is off. An admin changes that under [permissions] in agents/${agent}/agent.toml.`,
    zh: `${agent} 的 ${permission} 權限已關閉，不能執行這項操作。管理員可以在 agents/${agent}/agent.toml 的 [permissions] 中修改。`,
  };
}

export const POLICIES_UNAVAILABLE: Text = {
  en: "orgate/policies.cedar cannot be used, so everything that depends on it is denied. Run orgate doctor.",
  zh: "orgate/policies.cedar 無法使用，因此所有依賴它的請求都會被拒絕。請執行 orgate doctor。",
};

export function listPolicies(policies: readonly PolicyName[]): Text {
  return {
    en: policies.map(({ id, line }) => `${quote(id)} (line ${line})`).join(", "),
    zh: policies.map(({ id, line }) => `${quote(id)}（第 ${line} 行）`).join("、"),
  };
}

export function policyFailed(policies: readonly PolicyName[], cause: string): Text {
  if (policies.length === 0)
    return { en: `The request cannot be judged: ${cause}.`, zh: `無法判斷這個請求：${cause}。` };
  return {
    en: `The policy ${listPolicies(policies).en} raised an error, which denies: ${cause}.`,
    zh: `權限政策 ${listPolicies(policies).zh}執行時發生錯誤，因此拒絕：${cause}。`,
  };
}

/** The exact cause, for people who may see the whole org. */
export function causeOf(decision: Decision): Text {
  return CAUSES[decision.reason](decision);
}

/** What a refused agent is told. It is the same for a hidden target and a missing one, so it reveals neither. */
export function denialForAgent({ org }: World, decision: Decision): string {
  const { sender, target, policy, reason } = decision;
  const denied = `Delegation from ${quote(sender)} to ${quote(target)} was denied.`;
  if (RESTRICTIONS.includes(reason)) return `${denied} ${causeOf(decision).en}`;
  if (policy === null || policy === "none")
    return `${denied} The policy is ${policy ?? "unavailable"}, so no agent may delegate.`;
  if (org === null && (policy !== "open" || reason === "org_unavailable"))
    return `${denied} The org chart is unavailable, so no agent may delegate until an admin repairs it.`;
  const needed = {
    department: "must be above or below you in the reporting line, in your department, or listed with you as a pair",
    hierarchy: "must be above or below you in the reporting line, or listed with you as a pair",
    open: "may be anyone",
  };
  return `${denied} Under the ${policy} policy the target must be another active agent, and ${needed[policy]}.`;
}

/** The offered policy that a mistyped one most likely meant. Never `open`: a typo must not lead there. */
export function suggestPolicy(written: string): string | undefined {
  const typed = written.trim().toLowerCase();
  const nearest = closest(
    typed,
    OFFERED_POLICIES.filter((policy) => policy !== "open"),
  );
  return distance(typed, nearest) <= 4 ? nearest : undefined;
}

export type Fix =
  | { kind: "merge_departments"; from: string; to: string }
  | { kind: "add_pair"; pair: Pair }
  | { kind: "set_department"; agent: string; department: string }
  | { kind: "through_manager"; manager: string };

/** The smallest ways round a denial, the likeliest first. Opening the policy is never one. */
export function fixesFor(world: World, { allowed, sender, target, policy, evidence }: Decision): Fix[] {
  const { org } = world;
  // A new relation is no way round a permission or a forbid.
  if (allowed || !org || !evidence.departments || restrictionOn(world, sender, target)) return [];
  const fixes: Fix[] = [{ kind: "add_pair", pair: [sender, target] }];
  const { sender: own, target: other } = evidence.departments;
  if (policy === "department") {
    if (own && other && lookalikeKey(own) === lookalikeKey(other)) {
      const ownIsLarger = org.membersOf(own).length >= org.membersOf(other).length;
      fixes.unshift({ kind: "merge_departments", from: ownIsLarger ? other : own, to: ownIsLarger ? own : other });
    } else if (own) fixes.push({ kind: "set_department", agent: target, department: own });
    else if (other) fixes.push({ kind: "set_department", agent: sender, department: other });
  }
  const manager = org.above(sender).find((id) => org.isAbove(id, target) && org.rows.has(id));
  return manager ? [...fixes, { kind: "through_manager", manager }] : fixes;
}

export function describeFix(fix: Fix): Text {
  switch (fix.kind) {
    case "merge_departments":
      return {
        en: `Merge the department ${quote(fix.from)} into ${quote(fix.to)}.`,
        zh: `把部門 ${quote(fix.from)} 併入 ${quote(fix.to)}。`,
      };
    case "add_pair":
      return { en: `List ${fix.pair.join(" and ")} as a pair.`, zh: `把 ${fix.pair.join(" 與 ")} 設為配對。` };
    case "set_department":
      return {
        en: `Put ${fix.agent} in ${quote(fix.department)}.`,
        zh: `把 ${fix.agent} 調到 ${quote(fix.department)} 部門。`,
      };
    case "through_manager":
      return {
        en: `Send the work through ${fix.manager}, who is above both.`,
        zh: `請兩者共同的主管 ${fix.manager} 轉交工作。`,
      };
  }
}
