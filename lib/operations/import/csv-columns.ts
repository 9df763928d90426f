import { nameKey } from "@/lib/policy/names";

export const COLUMNS = ["id", "display_name", "reports_to", "department"] as const;
export type Column = (typeof COLUMNS)[number];

const SPELLINGS: Record<Column | "name", string> = {
  id: "id agentid employeeid agent 編號 代號 工號 識別碼 員工id 員工編號 員工代號 ai員工id 编号 工号 员工id 员工编号",
  display_name: "displayname fullname 顯示名稱 显示名称",
  name: "name agentname employeename 名稱 姓名 名字 員工名稱 員工姓名 名称 员工姓名",
  reports_to:
    "reportsto reportto reportstoid manager managerid managername linemanager supervisor supervisorid boss 直屬主管 直屬主管id 主管 主管id 主管編號 上級 上司 直属主管 直属上级 上级",
  department: "department departmentname dept 部門 部門名稱 所屬部門 部门 部门名称 所属部门",
};
const MEANINGS = new Map(
  Object.entries(SPELLINGS).flatMap(([meaning, words]) =>
    words.split(" ").map((word) => [word, meaning as Column | "name"]),
  ),
);

/** What each cell of a header row stands for, whatever its letter case, spacing and punctuation. */
export function columnsOf(headers: readonly string[]): (Column | undefined)[] {
  const meanings = headers.map((header) => MEANINGS.get(nameKey(header).replaceAll(/[^\p{L}\p{N}]/gu, "")));
  // A plain "name" is the display name. Beside a display name it is the id, as in agent.toml, unless there is one too.
  const plainName = (["display_name", "id"] as const).find((column) => !meanings.includes(column));
  return meanings.map((meaning) => (meaning === "name" ? plainName : meaning));
}
