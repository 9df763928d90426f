import { actionText } from "@/components/history/text";
import type { EventType } from "@/lib/audit/event-table";
import type { Text } from "@/lib/common/text";
import type { AuditItem } from "@/lib/operations/audit/list-audit";

const LABELS: Record<EventType, Text> = {
  signed_in: { en: "Signed in", zh: "登入" },
  signed_out: { en: "Signed out", zh: "登出" },
  sign_in_failed: { en: "Sign-in failed", zh: "登入失敗" },
  password_changed: { en: "Password changed", zh: "變更密碼" },
  account_created: { en: "Account added", zh: "新增帳號" },
  account_changed: { en: "Account edited", zh: "編輯帳號" },
  account_removed: { en: "Account removed", zh: "移除帳號" },
  token_created: { en: "Token added", zh: "新增權杖" },
  token_taken_over: { en: "Token taken over", zh: "接手權杖" },
  token_revoked: { en: "Token revoked", zh: "撤銷權杖" },
  identity_refused: { en: "Identity refused", zh: "身分驗證失敗" },
  agent_connected: { en: "Employee connected", zh: "連接 AI 員工" },
  agent_disconnected: { en: "Employee disconnected", zh: "中斷 AI 員工的連接" },
  agents_connected: { en: "Employees connected", zh: "批次連接 AI 員工" },
  agents_signed: { en: "Employees signed", zh: "簽發身分權杖" },
  mcp_server_saved: { en: "MCP server saved", zh: "儲存 MCP 伺服器" },
  mcp_server_removed: { en: "MCP server removed", zh: "移除 MCP 伺服器" },
  grant_created: { en: "Grant added", zh: "新增授權" },
  grant_revoked: { en: "Grant revoked", zh: "撤銷授權" },
  grant_denied: { en: "Request denied", zh: "請求遭拒" },
  grant_stage_confirmed: { en: "Stage confirmed", zh: "確認階段" },
  guardrail_created: { en: "Guardrail added", zh: "新增護欄" },
  guardrail_changed: { en: "Guardrail edited", zh: "編輯護欄" },
  guardrail_deleted: { en: "Guardrail removed", zh: "移除護欄" },
  audit_loss_accepted: { en: "Loss of rows accepted", zh: "接受紀錄遺失" },
  request_sent: { en: "Request sent", zh: "送出申請" },
  request_approved: { en: "Request approved", zh: "核准申請" },
  request_declined: { en: "Request declined", zh: "婉拒申請" },
  request_withdrawn: { en: "Request withdrawn", zh: "撤回申請" },
  work_assigned: { en: "Work assigned", zh: "指派工作" },
  work_cancelled: { en: "Work cancelled", zh: "取消工作" },
  work_retried: { en: "Work tried again", zh: "重試工作" },
  plan_cancelled: { en: "Plan cancelled", zh: "取消計畫" },
  schedules_rewound: { en: "Schedules reset after the clock went back", zh: "時鐘回撥後重設排程" },
  retention_applied: { en: "Old records removed", zh: "清除過期紀錄" },
  schedule_paused: { en: "Schedule paused", zh: "暫停排程" },
  schedule_resumed: { en: "Schedule resumed", zh: "恢復排程" },
  schedule_deleted: { en: "Schedule removed", zh: "移除排程" },
  agent_suspended: { en: "Employee suspended", zh: "凍結 AI 員工" },
  agent_resumed: { en: "Suspension ended", zh: "解除凍結" },
  agent_access_ended: { en: "Access ended", zh: "終止存取權" },
  file_loss_accepted: { en: "Loss accepted", zh: "接受檔案遺失" },
  autopilot_rule_saved: { en: "Rule saved", zh: "儲存自動化規則" },
  autopilot_rule_deleted: { en: "Rule removed", zh: "移除自動化規則" },
  audit_pruned: { en: "Old log removed", zh: "移除舊紀錄檔" },
  identity_unproven: { en: "Identity not proven", zh: "身分未經驗證" },
  org_changed: { en: "Org changed", zh: "組織變更" },
  delegation_denied: { en: "Delegation denied", zh: "委派遭拒" },
  access_denied: { en: "Access denied", zh: "存取遭拒" },
  org_placement_denied: { en: "Org change denied", zh: "組織變更遭拒" },
};

/** Tools, and DuDuClaw's own events, are known by their names and have no entry. */
const EVENTS = new Map<string, Text>(Object.entries({ ...actionText, ...LABELS }));

export function eventText({ kind, event, details }: AuditItem): { logged: string; words?: Text } {
  // A refusal's own name repeats its badge, so the tool or the channel that it came through stands in.
  if (kind === "denial" || kind === "blocked") return { logged: details.path_kind || event };
  const logged = (kind === "change" && details.action) || event;
  const isTool = kind === "tool" || (kind === "delegation" && event !== "work_assigned");
  return { logged, words: isTool ? undefined : EVENTS.get(logged) };
}
