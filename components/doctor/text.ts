import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Doctor", zh: "健康檢查" },
  description: {
    en: "What is wrong with the org and its files, with a fix wherever one is safe.",
    zh: "檢查組織與相關檔案的問題；能安全修正的項目，都可以直接套用。",
  },
  open: { en: "Open Doctor", zh: "前往健康檢查" },
  checkAgain: { en: "Check again", zh: "重新檢查" },
  healthy: { en: "No problems found", zh: "沒有發現問題" },
  healthyHint: {
    en: "Reporting lines, pairs, names and the employees' own files are all in order.",
    zh: "主管關係、配對、名稱與各 AI 員工的檔案都正常。",
  },
  severity: {
    error: { en: "Error", zh: "錯誤" },
    warning: { en: "Warning", zh: "警告" },
    info: { en: "Note", zh: "提醒" },
  },
  total: {
    error: (found: number): Text => ({ en: count(found, "error"), zh: `${number(found)} 項錯誤` }),
    warning: (found: number): Text => ({ en: count(found, "warning"), zh: `${number(found)} 項警告` }),
    info: (found: number): Text => ({ en: count(found, "note"), zh: `${number(found)} 項提醒` }),
  },
  others: (more: number): Text => ({ en: `and ${number(more)} more`, zh: `及另外 ${number(more)} 位` }),
  showMore: (left: number): Text => ({
    en: `Show more (${number(left)} left)`,
    zh: `顯示更多（還有 ${number(left)} 項）`,
  }),
  wholeGroup: (title: string, found: number): Text => ({
    en: `${title}: all ${number(found)}, as one change.`,
    zh: `${title}：共 ${number(found)} 項，合併為一次變更。`,
  }),
  apply: { en: "Apply", zh: "套用" },
  applied: { en: "Fix applied", zh: "已套用修正" },
};

/** A heading for each code. One that is not here goes under its severity. */
export const TITLES: ReadonlyMap<string, Text> = new Map(
  Object.entries({
    org_missing: { en: "org.toml is missing", zh: "org.toml 不見了" },
    org_unreadable: { en: "org.toml is unreadable", zh: "無法讀取 org.toml" },
    config_unreadable: { en: "config.toml is unreadable", zh: "無法讀取 config.toml" },
    agent_unreadable: { en: "Unreadable agent.toml", zh: "無法讀取 agent.toml" },
    pending_change: { en: "Unfinished change", zh: "未完成的變更" },
    not_checked: { en: "Not checked", zh: "未能檢查" },
    drift: { en: "Drift", zh: "副本不一致" },
    unregistered: { en: "Not in org.toml", zh: "不在 org.toml 中" },
    dangling_manager: { en: "Manager missing", zh: "主管不存在" },
    cycle: { en: "Reporting loop", zh: "主管關係循環" },
    chain_too_deep: { en: "Reporting line too long", zh: "層級過深" },
    reserved_id: { en: "Reserved id", zh: "使用了保留的 ID" },
    invalid_id: { en: "Invalid id", zh: "無效的 ID" },
    lookalike_department: { en: "Lookalike departments", zh: "名稱相近的部門" },
    duplicate_name: { en: "Shared name", zh: "名稱重複" },
    unknown_policy: { en: "Unknown policy", zh: "無法辨識的政策" },
    open_policy: { en: "Open policy", zh: "政策完全開放" },
    delegation_disabled: { en: "Delegation is off", zh: "委派已停用" },
    unknown_key: { en: "Unknown setting", zh: "無法辨識的設定" },
    malformed_pair: { en: "Malformed pair", zh: "配對格式錯誤" },
    unknown_pair_member: { en: "Unknown pair member", zh: "配對的成員不存在" },
    too_many_pairs: { en: "Too many pairs", zh: "配對過多" },
    soft_identity: { en: "Soft identity", zh: "身分驗證寬鬆" },
    guardrail_broken: { en: "Broken guardrail", zh: "違反護欄" },
    guardrail_vacant: { en: "Guardrail names nobody", zh: "護欄的對象不存在" },
    policies_unreadable: { en: "Cedar policies are unreadable", zh: "無法讀取權限政策" },
    policy_names_nothing: { en: "Policy names nobody", zh: "政策的對象不存在" },
    settings_unreadable: { en: "settings.toml is unreadable", zh: "無法讀取 settings.toml" },
    runner_missing: { en: "Runner not found", zh: "找不到執行程式" },
    bus_line_malformed: { en: "Malformed lines on the bus", zh: "訊息佇列中有格式錯誤的內容" },
    guard_missing: { en: "File guard missing", zh: "未安裝檔案防護" },
    unguarded_runtime: { en: "Unguarded runtime", zh: "執行環境不受防護" },
    full_access_sandbox: { en: "Full-access sandbox", zh: "沙箱完全開放" },
  }),
);
