import type { Action } from "@/lib/changes/proposal";
import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";
import type { Via } from "@/lib/core/operation";

export const actionText: Record<Action, Text> = {
  save_delegation: { en: "Delegation rules changed", zh: "修改委派權限" },
  change_settings: { en: "Settings changed", zh: "修改設定" },
  create_agent: { en: "Employee added", zh: "新增 AI 員工" },
  update_agent: { en: "Employee edited", zh: "編輯 AI 員工" },
  remove_agent: { en: "Employee removed", zh: "移除 AI 員工" },
  adopt_agent: { en: "Employee adopted", zh: "將 AI 員工納入組織" },
  pause_agent: { en: "Employee paused", zh: "暫停 AI 員工" },
  resume_agent: { en: "Employee resumed", zh: "恢復 AI 員工" },
  set_capabilities: { en: "Capabilities changed", zh: "修改工具權限" },
  bulk_update: { en: "Employees edited", zh: "批次編輯 AI 員工" },
  rename_department: { en: "Department renamed", zh: "重新命名部門" },
  load_sample: { en: "Sample company loaded", zh: "載入範例公司" },
  import_mirrors: { en: "Org built from the employees' files", zh: "由 AI 員工的檔案建立組織" },
  restore_org: { en: "org.toml restored", zh: "還原 org.toml" },
  outside_edit: { en: "Files edited", zh: "檔案遭到修改" },
  undo: { en: "Change undone", zh: "復原變更" },
  sync: { en: "Differences settled", zh: "同步差異" },
  apply_fix: { en: "Fix applied", zh: "套用修正" },
  deploy_team: { en: "Team deployed", zh: "部署團隊" },
  import_csv: { en: "CSV imported", zh: "匯入 CSV" },
  approve_request: { en: "Request approved", zh: "核准申請" },
  edit_policies: { en: "Cedar policies edited", zh: "編輯權限政策" },
  remove_pairs: { en: "Pairs removed", zh: "移除配對" },
  create_guardrail: { en: "Guardrail added", zh: "新增護欄" },
  update_guardrail: { en: "Guardrail edited", zh: "編輯護欄" },
  delete_guardrail: { en: "Guardrail removed", zh: "移除護欄" },
  edit_settings: { en: "Orgate's settings changed", zh: "修改 Orgate 設定" },
};

export const viaText: Record<Via, Text> = {
  dashboard: { en: "on the dashboard", zh: "透過儀表板" },
  api: { en: "through the API", zh: "透過 API" },
  cli: { en: "on the command line", zh: "透過命令列" },
  mcp: { en: "through MCP", zh: "透過 MCP" },
  startup: { en: "at first start", zh: "於首次啟動時" },
  outside: { en: "Outside Orgate", zh: "Orgate 以外" },
};

export const text = {
  title: { en: "History", zh: "變更歷史" },
  description: {
    en: "Every change to employees, rules and settings, including edits made outside Orgate.",
    zh: "AI 員工、規則與設定的每一筆變更，包含在 Orgate 以外所做的修改。",
  },
  ownTeam: { en: "Changes to the employees that you see.", zh: "你看得到的 AI 員工的變更。" },
  empty: { en: "No changes yet", zh: "還沒有變更" },
  emptyHint: {
    en: "Each change appears here with its before and after, ready to be undone.",
    zh: "每筆變更都會連同修改前後的內容列在這裡，並且可以復原。",
  },
  showAll: { en: "Show all changes", zh: "顯示所有變更" },
  entry: (id: number): Text => ({ en: `Change ${id}`, zh: `第 ${id} 筆變更` }),
  undid: (id: number): Text => ({ en: `Undid change ${id}`, zh: `復原第 ${id} 筆變更` }),
  undoneBy: (id: number): Text => ({ en: `Undone by change ${id}`, zh: `已由第 ${id} 筆變更復原` }),
  impact: (gained: number, lost: number): Text => ({
    en: `${count(gained, "route")} gained, ${number(lost)} lost`,
    zh: `新增 ${number(gained)} 條路徑，失去 ${number(lost)} 條`,
  }),
  allEdits: (edits: number): Text => ({
    en: edits === 1 ? "Show the edit" : `Show all ${count(edits, "edit")}`,
    zh: edits === 1 ? "顯示修改內容" : `顯示全部 ${number(edits)} 項修改`,
  }),
  partial: { en: "It also changed things outside your team.", zh: "這筆變更也涉及你的團隊以外。" },
  leftAlone: (subjects: string[]): Text => ({
    en: `Left alone, because another program changed them at the same moment: ${subjects.join(", ")}.`,
    zh: `以下項目同時遭其他程式修改，因此維持不變：${subjects.join("、")}。`,
  }),
  undo: { en: "Undo", zh: "復原" },
  undoTitle: (id: number): Text => ({ en: `Undo change ${id}`, zh: `復原第 ${id} 筆變更` }),
  undoHint: { en: "The undo is recorded as a new change.", zh: "復原會記錄為一筆新的變更。" },
  reopens: {
    en: "This brings back the open policy, which gives up every check: anyone may delegate to anyone.",
    zh: "這會恢復「完全開放」政策，等於放棄所有檢查：任何人都能委派給任何人。",
  },
  trustsA2a: {
    en: "This trusts A2A callers again, so outside callers reach the employees that their tokens name.",
    zh: "這會重新信任 A2A 呼叫端，外部呼叫者將能委派給其權杖指定的 AI 員工。",
  },
  relaxesIdentity: {
    en: "This stops requiring identity tokens, so any program on this machine can act as any employee.",
    zh: "這會不再要求身分權杖，這台機器上的任何程式都能冒充任何一位 AI 員工。",
  },
  orgBroken: { en: "org.toml cannot be used", zh: "org.toml 無法使用" },
  restore: { en: "Restore the last good state", zh: "還原為最後完好的狀態" },
  rebuild: { en: "Rebuild from employees' files", zh: "由 AI 員工的檔案重建" },
  restoreHint: { en: "A copy of a broken file is kept beside it.", zh: "損壞的檔案會另存一份副本。" },
  earlierOrg: { en: "Restore an earlier org.toml", zh: "還原較早的 org.toml" },
  earlierOrgHint: {
    en: "Every good text that Orgate has seen. You see what would change before anything does.",
    zh: "這裡列出 Orgate 看過的每一份完好內容。儲存前會先顯示將有哪些變更。",
  },
  noVersions: { en: "Orgate has seen no other version yet.", zh: "Orgate 還沒有看過其他版本。" },
  version: (id: number, agents: number): Text => ({
    en: `Version ${id}, with ${count(agents, "employee")}`,
    zh: `第 ${id} 版，共 ${number(agents)} 位 AI 員工`,
  }),
  inForceUntil: { en: "In force until", zh: "使用至" },
  chooseVersion: { en: "Choose a version.", zh: "請選擇版本。" },
  preview: { en: "Preview", zh: "預覽" },
  restoreVersion: (id: number): Text => ({ en: `Restore version ${id} of org.toml`, zh: `還原 org.toml 第 ${id} 版` }),
  restoreVersionHint: {
    en: "It comes back byte for byte, and a copy of the present file is kept beside it.",
    zh: "內容會一字不差地還原，目前的檔案會另存一份副本。",
  },
  rebuildHint: {
    en: "Employees can edit their own files, so check each manager and department before you save.",
    zh: "AI 員工可以修改自己的檔案，儲存前請確認每一位的直屬主管與部門。",
  },
};
