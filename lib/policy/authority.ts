import { Refusal } from "@/lib/common/refusal";
import { quote, type Text } from "@/lib/common/text";
import { ofType, type Edit } from "./edits";
import { managerId, type Org } from "./org";

/** Someone who changes the org from inside it: a manager's account, or the agent itself. */
export type Insider = {
  agent: string;
  /** Agents may also create agents and rename themselves. */
  isAgent: boolean;
  org: Org;
  /** Departments that a Cedar policy or a guardrail names, which makes joining or leaving them a matter of rights. */
  governedDepartments: ReadonlySet<string>;
  /** Whether creating this id would take over something that still names it. */
  isSpokenFor: (id: string) => boolean;
  /** Whether another agent has this as its id or name. */
  isAnothersName: (name: string) => boolean;
};

/** Throws `beyond_reach` for the first edit that needs an admin. */
export function checkAuthority(insider: Insider, edits: readonly Edit[]): void {
  const created = new Set(ofType(edits, "row").flatMap(({ id, after }) => (after ? [id] : [])));
  for (const edit of edits) {
    const why = objection(insider, edit, created);
    if (why) throw new Refusal("beyond_reach", 403, why);
  }
}

function isBelow({ agent, org }: Insider, id: string): boolean {
  return org.isAbove(agent, id);
}

function objection(insider: Insider, edit: Edit, created: ReadonlySet<string>): Text | undefined {
  if (edit.type === "row" && edit.after && insider.isAgent) {
    if (insider.isSpokenFor(edit.id)) return reasons.spokenFor(edit.id);
    return managerObjection(insider, edit.after.reports_to) ?? joinObjection(insider, edit.after.department);
  }
  if (edit.type === "folder" && edit.after && !edit.trash) {
    // Naming an agent that has only a row also makes its folder.
    return created.has(edit.id) ? undefined : nameObjection(insider, edit.id, edit.after.display_name);
  }
  if (edit.type !== "field") return reasons.adminsOnly;
  if (edit.field === "display_name") return nameObjection(insider, edit.id, edit.after);
  // Others choose whom to give work to by it.
  if (edit.field === "description" && insider.isAgent) return reasons.peopleOnly;
  if (!isBelow(insider, edit.id)) return notBelow(insider, edit.id);
  if (edit.field === "description") return undefined;
  if (edit.field === "reports_to") return managerObjection(insider, edit.after);
  if (insider.governedDepartments.has(edit.before)) return reasons.leaving(edit.before);
  return joinObjection(insider, edit.after);
}

function nameObjection(insider: Insider, id: string, name: string): Text | undefined {
  if (insider.isAgent && id === insider.agent)
    return insider.isAnothersName(name) ? reasons.nameTaken(name) : undefined;
  return isBelow(insider, id) ? undefined : notBelow(insider, id);
}

function notBelow({ agent }: Insider, id: string): Text {
  return id === agent ? reasons.own(agent) : reasons.notBelow(agent, id);
}

function managerObjection(insider: Insider, reportsTo: string): Text | undefined {
  return inSubtree(insider, managerId(reportsTo)) ? undefined : reasons.managerOutside(insider.agent);
}

function joinObjection(insider: Insider, department: string): Text | undefined {
  const { org, agent, governedDepartments } = insider;
  if (department === "" || department === org.departmentOf(agent)) return undefined;
  const free = !governedDepartments.has(department) && org.membersOf(department).every((id) => inSubtree(insider, id));
  return free ? undefined : reasons.joining(department);
}

function inSubtree(insider: Insider, id: string): boolean {
  return id === insider.agent || isBelow(insider, id);
}

const reasons = {
  adminsOnly: { en: "Only an admin can make this change.", zh: "只有管理員可以進行這項變更。" },
  peopleOnly: { en: "Only an admin or a manager can change a description.", zh: "只有管理員或主管可以修改職責說明。" },
  own: (agent: string) => ({
    en: `You act as ${agent}, so only someone above it or an admin can make this change.`,
    zh: `你代表的正是 ${agent}，只有其上級或管理員可以進行這項變更。`,
  }),
  notBelow: (agent: string, id: string) => ({
    en: `${id} is not below ${agent}, so only an admin can change it.`,
    zh: `${id} 不是 ${agent} 的下屬，只有管理員可以修改。`,
  }),
  managerOutside: (agent: string) => ({
    en: `The manager must be ${agent} or someone below it.`,
    zh: `直屬主管必須是 ${agent} 或其下屬。`,
  }),
  joining: (department: string) => ({
    en: `The department ${quote(department)} matters outside your team, so only an admin can put someone in it.`,
    zh: `部門 ${quote(department)} 牽涉到你的團隊以外，只有管理員可以把人調入。`,
  }),
  leaving: (department: string) => ({
    en: `A policy or guardrail names the department ${quote(department)}, so only an admin can take someone out of it.`,
    zh: `部門 ${quote(department)} 受到授權政策或護欄的約束，只有管理員可以把人調出。`,
  }),
  spokenFor: (id: string) => ({
    en: `The id ${quote(id)} is not available. Choose another.`,
    zh: `無法使用 ID ${quote(id)}，請改用其他 ID。`,
  }),
  nameTaken: (name: string) => ({
    en: `The name ${quote(name)} is not available. Choose another.`,
    zh: `無法使用名稱 ${quote(name)}，請改用其他名稱。`,
  }),
};
