import { type Text, verbatim } from "@/lib/common/text";
import type { AccessReason } from "@/lib/grants/verdict";
import type { Reason } from "@/lib/policy/decide";

const DELEGATION_REASONS: Record<Reason, Text> = {
  own_work: { en: "Its own work", zh: "自己的工作" },
  system_sender: { en: "System sender", zh: "系統來源" },
  open_policy: { en: "Open policy", zh: "完全開放" },
  manages: { en: "Down the line", zh: "委派給下屬" },
  reports_to: { en: "Up the line", zh: "委派給上級" },
  same_department: { en: "Same department", zh: "同部門" },
  pair: { en: "Listed pair", zh: "配對" },
  one_way_pair: { en: "One-way pair", zh: "單向配對" },
  invalid_agent_id: { en: "Missing id", zh: "缺少 ID" },
  self_delegation: { en: "To itself", zh: "委派給自己" },
  a2a_not_trusted: { en: "A2A not trusted", zh: "未信任 A2A" },
  unknown_agent: { en: "Unknown employee", zh: "查無此 AI 員工" },
  agent_inactive: { en: "Inactive employee", zh: "AI 員工未啟用" },
  config_unavailable: { en: "No policy in force", zh: "沒有生效的政策" },
  delegation_disabled: { en: "Delegation is off", zh: "委派已停用" },
  org_unavailable: { en: "Org unavailable", zh: "無法讀取組織" },
  reverse_pair_only: { en: "Pair runs the other way", zh: "單向配對方向相反" },
  chain_too_deep: { en: "Line too long", zh: "層級過深" },
  no_hierarchy_relation: { en: "No reporting line", zh: "沒有上下級關係" },
  missing_department: { en: "No department", zh: "無部門" },
  different_department: { en: "Different departments", zh: "不同部門" },
  permission_denied: { en: "Permission is off", zh: "權限已關閉" },
  policies_unavailable: { en: "Policies unavailable", zh: "無法讀取權限政策" },
  forbidden_by_policy: { en: "A policy forbids it", zh: "政策禁止" },
  policy_error: { en: "Policy error", zh: "政策發生錯誤" },
};

const GRANT_REASONS = {
  unknown_grant: { en: "Unknown grant", zh: "查無此授權" },
  not_the_delegate: { en: "Not its grant", zh: "不是被授權者" },
  action_not_granted: { en: "Action not granted", zh: "動作未獲授權" },
  stage_not_confirmed: { en: "Stage not confirmed", zh: "階段尚未確認" },
  out_of_scope: { en: "Out of scope", zh: "超出授權範圍" },
  not_yet_valid: { en: "Grant not begun", zh: "授權尚未生效" },
  grant_expired: { en: "Grant expired", zh: "授權已到期" },
  grant_revoked: { en: "Grant revoked", zh: "授權已撤銷" },
  out_of_reach: { en: "Out of reach", zh: "已無法委派" },
  no_permit: { en: "No policy permits it", zh: "沒有政策允許" },
  tool_not_allowed: { en: "Tool not allowed", zh: "不允許使用此工具" },
} satisfies Partial<Record<AccessReason, Text>>;

export const REASONS = new Map(Object.entries({ ...DELEGATION_REASONS, ...GRANT_REASONS }));

/** A decision's reason in a few words. Any other reason in a log, such as the file guard's, is shown as written. */
export function reasonText(reason: string): Text {
  return REASONS.get(reason) ?? verbatim(reason);
}
