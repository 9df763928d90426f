import { nameKey } from "@/lib/policy/names";

export const COLUMNS = ["id", "display_name", "reports_to", "department"] as const;
/** `manager_name` is the second column of a file that gives each manager both by id and by name. */
export type Column = (typeof COLUMNS)[number] | "manager_name";

type Spelling = { means: Column[]; headers: string[] };
const spelling = (means: Column[], headers: string): Spelling => ({ means, headers: headers.split(" ") });

/** Each stands for the first of its meanings that no spelling above it has taken. */
const SPELLINGS = [
  spelling(
    ["id"],
    "id agentid employeeid employeeno employeenumber staffid 工號 員編 識別碼 員工id 員工編號 員工代號 ai員工id 工号 员工id 员工编号",
  ),
  // Beside a real id these are row numbers or labels.
  spelling(["id"], "agent 編號 代號 编号"),
  spelling(["display_name"], "displayname fullname 顯示名稱 显示名称"),
  // Beside a display name it is the id, as in agent.toml.
  spelling(["display_name", "id"], "name agentname employeename 名稱 姓名 名字 員工名稱 員工姓名 名称 员工姓名"),
  spelling(
    ["reports_to"],
    "reportstoid managerid manageremployeeid supervisorid 主管id 主管編號 主管工號 主管員編 直屬主管id 直屬主管編號 直屬主管工號 主管工号",
  ),
  spelling(
    ["reports_to", "manager_name"],
    "reportsto reportto manager linemanager directmanager reportingmanager supervisor boss 主管 直屬主管 上級 上級主管 上司 直属主管 直属上级 上级",
  ),
  spelling(["reports_to", "manager_name"], "managername supervisorname 主管姓名 主管名稱 直屬主管姓名"),
  spelling(
    ["department"],
    "department departmentname dept deptname 部門 部門別 部門名稱 所屬部門 部门 部门名称 所属部门",
  ),
];
const BY_HEADER = new Map(SPELLINGS.flatMap((entry) => entry.headers.map((header) => [header, entry])));

/** What each cell of a header row stands for, whatever its letter case, spacing and punctuation. */
export function columnsOf(headers: readonly string[]): (Column | undefined)[] {
  const written = headers.map(spellingOf);
  const meanings = new Map<Spelling | undefined, Column | undefined>();
  for (const entry of SPELLINGS.filter((spelling) => written.includes(spelling))) {
    const taken = [...meanings.values()];
    meanings.set(
      entry,
      entry.means.find((column) => !taken.includes(column)),
    );
  }
  return written.map((entry) => meanings.get(entry));
}

function spellingOf(header: string): Spelling | undefined {
  const key = nameKey(header).replaceAll(/[^\p{L}\p{N}]|required|optional|必填|選填/gu, "");
  if (BY_HEADER.has(key)) return BY_HEADER.get(key);
  // A header in two languages counts when both agree: "部門 Department" does, and "部門 ID" does not.
  const [chinese, english] = [/[a-z]/g, /[^a-z]/g].map((other) => BY_HEADER.get(key.replaceAll(other, "")));
  return chinese?.means[0] === english?.means[0] ? english : undefined;
}
