import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";

export const text = {
  title: { en: "Grants", zh: "授權" },
  description: {
    en: "Hand over a task without handing over all your authority: these actions, on this scope, until then. Grants bind only calls that go through Orgate: its MCP tools, file guard and decision API.",
    zh: "交辦工作，但不交出全部權限：只限這些動作、這個範圍、到這個時間為止。授權只約束經過 Orgate 的呼叫，也就是它的 MCP 工具、檔案防護與判定 API。",
  },
  tabs: {
    active: { en: "Current", zh: "進行中" },
    expiring: { en: "Expiring within a day", zh: "一天內到期" },
    ended: { en: "Ended", zh: "已結束" },
  },
  empty: {
    active: { en: "No current grants", zh: "沒有進行中的授權" },
    expiring: { en: "No grant expires within a day", zh: "沒有一天內到期的授權" },
    ended: { en: "No grant has ended", zh: "還沒有已結束的授權" },
  },
  emptyHint: {
    en: "An admin adds a grant here, and an employee with the grants_create tool.",
    zh: "管理員可以在這裡新增授權，AI 員工則使用 grants_create 工具。",
  },
  states: {
    active: { en: "Active", zh: "有效" },
    scheduled: { en: "Not started", zh: "尚未生效" },
    suspended: { en: "Gives nothing", zh: "目前無效" },
    expired: { en: "Expired", zh: "已到期" },
    revoked: { en: "Revoked", zh: "已撤銷" },
  },

  parties: { en: "Delegator and delegate", zh: "授權者與被授權者" },
  gives: { en: "Scope and actions", zh: "範圍與動作" },
  ends: { en: "Ends", zh: "結束時間" },
  detailsOf: (id: string) => ({ en: `Details of ${id}`, zh: `${id} 的詳細資料` }),
  subGrant: { en: "Sub-grant", zh: "子授權" },
  inherited: { en: "Passed on with work", zh: "隨工作轉交" },
  stageProgress: (done: number, all: number) => ({
    en: `Stages ${done} / ${all}`,
    zh: `階段 ${done} / ${all}`,
  }),

  grant: { en: "Grant", zh: "授權" },
  scope: { en: "Scope", zh: "範圍" },
  actions: { en: "Actions", zh: "動作" },
  starts: { en: "Starts", zh: "生效時間" },
  expires: { en: "Expires", zh: "到期時間" },
  by: (name: string) => ({ en: `by ${name}`, zh: `（${name}）` }),
  byRemoval: { en: "when an employee was removed", zh: "（因 AI 員工被移除）" },
  use: { en: "Requests", zh: "請求" },
  usage: (uses: number, refusals: number) => ({
    en: `${number(uses)} allowed, ${number(refusals)} denied`,
    zh: `允許 ${number(uses)} 次，拒絕 ${number(refusals)} 次`,
  }),
  lastUsed: { en: "Last allowed", zh: "最近一次允許" },
  chain: { en: "Chain", zh: "授權鏈" },
  thisGrant: { en: "This grant", zh: "這項授權" },
  hiddenAbove: (links: number) => ({
    en: `${count(links, "link")} above this one ${links === 1 ? "is" : "are"} outside your view.`,
    zh: `上層還有 ${links} 項授權不在你的檢視範圍內。`,
  }),
  stages: { en: "Stages", zh: "階段" },
  waiting: { en: "Waiting", zh: "等待確認" },
  confirmed: { en: "Confirmed", zh: "已確認" },
  confirm: { en: "Confirm", zh: "確認" },
  confirmStage: (name: string) => ({ en: `Confirm the step “${name}”?`, zh: `要確認步驟「${name}」嗎？` }),
  confirmEffect: (actions: string[]) => ({
    en: `The grant gains ${actions.join(", ")} at once. Only revoking the grant takes that back.`,
    zh: `授權會立即加入 ${actions.join("、")}，之後只能以撤銷授權收回。`,
  }),
  confirmHeldBack: (actions: string[]) => ({
    en: `The grant gains ${actions.join(", ")} only once the grant above it has that step confirmed too. Only revoking the grant takes this back.`,
    zh: `要等上層授權的對應步驟也確認後，這項授權才會加入 ${actions.join("、")}。確認之後只能以撤銷授權收回。`,
  }),
  heldBack: (actions: string[]) => ({
    en: `${actions.join(", ")} still waits for a step of a grant above this one.`,
    zh: `${actions.join("、")} 仍在等待上層授權的步驟確認。`,
  }),
  latestRefusals: { en: "Latest denials", zh: "最近的拒絕" },
  revokeTitle: { en: "Revoke this grant?", zh: "要撤銷這項授權嗎？" },
  revokeEffect: {
    en: "It ends at once, with every sub-grant below it, and the runs under them are cancelled. This cannot be undone.",
    zh: "這項授權與其下所有子授權會立即結束，執行中的工作會被取消，且無法復原。",
  },
  revoked: (ended: number) => ({ en: `Revoked ${count(ended, "grant")}`, zh: `已撤銷 ${ended} 項授權` }),

  add: { en: "Add grant", zh: "新增授權" },
  addSub: { en: "Add sub-grant", zh: "新增子授權" },
  addHint: {
    en: "A grant never adds authority: each request must also be one that the delegator may make.",
    zh: "授權不會增加權限：每個請求都必須是授權者本身可以做的事。",
  },
  delegator: { en: "Delegator", zh: "授權者" },
  delegate: { en: "Delegate", zh: "被授權者" },
  chooseBoth: { en: "Choose the delegator and the delegate.", zh: "請選擇授權者與被授權者。" },
  actionsHint: {
    en: "Separated by commas or spaces. A tool is tool.<name>, such as tool.Read.",
    zh: "以逗號或空格分隔。工具寫成 tool.<名稱>，例如 tool.Read。",
  },
  scopeType: { en: "Scope type", zh: "範圍類型" },
  scopeId: { en: "Scope ID", zh: "範圍 ID" },
  startsOptional: { en: "Starts (optional)", zh: "生效時間（選填）" },
  inZone: (zone: string) => ({ en: `In your time zone, ${zone}.`, zh: `以你的時區 ${zone} 為準。` }),
  pastExpiry: { en: "The expiry has already passed.", zh: "到期時間已經過了。" },
  stagesHint: {
    en: "Actions that join only once a step is confirmed, such as sending email after a review.",
    zh: "要等某個步驟確認後才加入的動作，例如審核後才能寄信。",
  },
  addStage: { en: "Add stage", zh: "新增階段" },
  stepName: { en: "Step", zh: "步驟" },
  stageActions: { en: "Adds", zh: "加入的動作" },
  removeStage: { en: "Remove this stage", zh: "移除這個階段" },
};
