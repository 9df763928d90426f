import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Employees", zh: "AI 員工" },
  summary: (agents: number, departments: number): Text => ({
    en: `${count(agents, "employee")} in ${count(departments, "department")}`,
    zh: `${number(agents)} 位 AI 員工，${number(departments)} 個部門`,
  }),
  add: { en: "Add employee", zh: "新增 AI 員工" },
  name: { en: "Name", zh: "名稱" },
  id: { en: "ID", zh: "ID" },
  department: { en: "Department", zh: "部門" },
  manager: { en: "Manager", zh: "直屬主管" },
  allDepartments: { en: "All departments", zh: "所有部門" },
  found: (shown: number): Text => ({ en: `${number(shown)} found`, zh: `找到 ${number(shown)} 位` }),
  noMatch: { en: "No employee matches", zh: "沒有符合的 AI 員工" },
  clearFilters: { en: "Clear filters", zh: "清除篩選" },

  select: (name: string): Text => ({ en: `Select ${name}`, zh: `選取 ${name}` }),
  selectAll: { en: "Select all shown", zh: "選取所有顯示的 AI 員工" },
  selected: (agents: number): Text => ({ en: `${number(agents)} selected`, zh: `已選取 ${number(agents)} 位` }),
  clearSelection: { en: "Clear selection", zh: "取消選取" },
  set: {
    reports_to: { en: "Set manager", zh: "設定直屬主管" },
    department: { en: "Set department", zh: "設定部門" },
  },
  appliesTo: (agents: number): Text => ({
    en: `For ${count(agents, "employee")}, as one change.`,
    zh: `套用到 ${number(agents)} 位 AI 員工，記為一筆變更。`,
  }),
  chooseManager: { en: "Choose a manager", zh: "請選擇直屬主管" },
  review: { en: "Review", zh: "檢視變更" },

  rename: { en: "Rename department", zh: "重新命名部門" },
  merge: { en: "Merge departments", zh: "合併部門" },
  renameHint: {
    en: "Give it the name of another department to merge the two.",
    zh: "輸入另一個部門的名稱，就會合併這兩個部門。",
  },
  newName: { en: "New name", zh: "新名稱" },
  mergesInto: (department: string, members: number): Text => ({
    en: `This merges it into ${department}, which has ${count(members, "employee")}.`,
    zh: `將併入 ${department}（目前有 ${number(members)} 位 AI 員工）。`,
  }),

  welcome: { en: "Nobody works here yet", zh: "這裡還沒有任何 AI 員工" },
  welcomeBody: {
    en: "Orgate decides which employee may hand work to which, from three things that you set.",
    zh: "Orgate 依據你設定的三件事，判定哪位 AI 員工可以把工作交給誰。",
  },
  lessons: {
    line: {
      title: { en: "Reporting lines", zh: "上下級關係" },
      body: { en: "Work goes down to reports and up to managers.", zh: "工作可以往下交給下屬，也可以往上交給主管。" },
    },
    department: {
      title: { en: "Departments", zh: "部門" },
      body: { en: "Colleagues in one department may help each other.", zh: "同部門的同事可以互相委派。" },
    },
    pair: {
      title: { en: "Pairs", zh: "跨部門協作" },
      body: {
        en: "Two employees from anywhere, listed by you. All else is denied.",
        zh: "由你指定任意兩位配對，其餘一律拒絕。",
      },
    },
  },
  addFirst: { en: "Add your first employee", zh: "新增第一位 AI 員工" },
  loadSample: { en: "Load the sample company", zh: "載入範例公司" },
  sampleHint: {
    en: "Acme, an online shop run by about 25 employees.",
    zh: "Acme：一間由約 25 位 AI 員工經營的網路商店。",
  },
  importInstead: { en: "Import a CSV or a team", zh: "匯入 CSV 或團隊" },
};
