import { number } from "@/lib/common/number";
import { count, type Text } from "@/lib/common/text";

export const text = {
  title: { en: "Import and teams", zh: "匯入與團隊" },
  description: {
    en: "Bring in many employees at once. You see what will happen first, and it is one change that you can undo.",
    zh: "一次加入多位 AI 員工。儲存前會先顯示結果，而且整批算一項變更，可以復原。",
  },
  spreadsheet: { en: "Spreadsheet", zh: "試算表" },
  teams: { en: "Teams", zh: "團隊" },
  tooLarge: { en: "The file is larger than the limit of 16 MiB.", zh: "檔案超過 16 MiB 的上限。" },

  chooseCsv: { en: "Choose a CSV file", zh: "選擇 CSV 檔案" },
  dropCsv: { en: "Drop a CSV file here", zh: "將 CSV 檔案拖曳到這裡" },
  csvHint: {
    en: "It adds and updates employees, and never removes one.",
    zh: "只會新增與更新 AI 員工，不會移除任何人。",
  },
  adminsOnly: { en: "Only admins import employees and deploy teams.", zh: "只有管理員可以匯入 AI 員工與部署團隊。" },
  exportTitle: { en: "Take the org as a spreadsheet", zh: "將組織匯出為試算表" },
  exportHint: {
    en: "One row for each employee, with its id, name, manager and department.",
    zh: "每位 AI 員工一列，包含 ID、名稱、直屬主管與部門。",
  },
  import: { en: "Import", zh: "匯入" },
  importFile: (name: string): Text => ({ en: `Import ${name}`, zh: `匯入 ${name}` }),
  imported: (name: string): Text => ({ en: `${name} was imported`, zh: `已匯入 ${name}` }),
  seeEmployees: { en: "See the employees", zh: "查看 AI 員工" },
  refused: (name: string): Text => ({ en: `${name} was not imported`, zh: `${name} 沒有匯入` }),
  mend: (problems: number): Text => ({
    en: `It has ${count(problems, "problem")}. Correct the file, then choose it again.`,
    zh: `檔案有 ${number(problems)} 個問題，請修正後重新選擇。`,
  }),
  confirmReuse: {
    en: "It uses ids of removed employees, which logs and policies may still name.",
    zh: "檔案使用了已移除 AI 員工的 ID，紀錄與政策中可能還有它們。",
  },
  problems: { en: "Problems", zh: "問題" },
  where: { en: "Where", zh: "位置" },
  problem: { en: "Problem", zh: "問題" },
  importing: { en: "Importing", zh: "匯入中" },
  preparing: { en: "Checking the file again…", zh: "正在重新檢查檔案…" },
  written: (done: number, total: number): Text => ({
    en: `Wrote ${number(done)} of ${count(total, "file")}`,
    zh: `已寫入 ${number(done)} / ${number(total)} 個檔案`,
  }),
  columns: { en: "Columns", zh: "欄位" },
  columnsHint: {
    en: "In any order. A column that you leave out stays as it is. An export makes a good starting point.",
    zh: "順序不限，沒有列出的欄位會維持原樣。可以先匯出，再以它為範本修改。",
  },
  column: { en: "Column", zh: "欄位" },
  spellings: { en: "Also read as", zh: "其他寫法" },
  holds: { en: "What it holds", zh: "內容" },
  meanings: {
    id: {
      en: "Required. Letters, digits and hyphens; a new id is saved in lower case.",
      zh: "必填。由英文字母、數字與連字號組成，新的 ID 會以小寫儲存。",
    },
    display_name: { en: "The name on screen. Empty keeps the current one.", zh: "畫面上顯示的名稱，留空則維持不變。" },
    reports_to: {
      en: "The manager's id or name. Empty means no manager.",
      zh: "直屬主管的 ID 或名稱，留空表示沒有主管。",
    },
    department: { en: "Empty means no department.", zh: "留空表示沒有部門。" },
  },

  chooseTeam: { en: "Choose a team", zh: "選擇團隊" },
  teamHint: {
    en: "A front desk with workers below it, all in one department.",
    zh: "一位總機加上幾位下屬，全部屬於同一個部門。",
  },
  uploadTeam: { en: "Upload team.toml", zh: "上傳 team.toml" },
  members: (workers: string[]): Text => ({
    en: ["Front desk", ...workers].join(", "),
    zh: ["總機", ...workers].join("、"),
  }),
  chart: { en: "The team that this makes", zh: "即將建立的團隊" },
  under: { en: "The front desk reports to", zh: "總機的直屬主管" },
  frontDesk: { en: "Front desk", zh: "總機" },
  idOf: (name: string): Text => ({ en: `ID of ${name}`, zh: `${name} 的 ID` }),
  clashes: (amount: number): Text => ({
    en: `${count(amount, "id")} cannot be used as written. Keep what is filled in below, or type your own.`,
    zh: `有 ${amount} 個 ID 無法直接使用，已改填可用的 ID，你也可以自行修改。`,
  }),
  replaces: (id: string, code: string): Text => {
    if (code === "id_taken") return { en: `${id} is taken.`, zh: `${id} 已有人使用。` };
    if (code === "id_was_removed")
      return { en: `${id} was a removed employee's.`, zh: `${id} 曾屬於已移除的 AI 員工。` };
    return { en: `“${id}” cannot be an id.`, zh: `「${id}」不能作為 ID。` };
  },
  reviewAndDeploy: { en: "Review and deploy", zh: "檢視並部署" },
  deploy: { en: "Deploy", zh: "部署" },
  deployTeam: (department: string): Text => ({ en: `Deploy the team ${department}`, zh: `部署 ${department} 團隊` }),
  deployed: { en: "The team is deployed", zh: "團隊已部署" },
  seeFrontDesk: { en: "See its front desk", zh: "查看團隊總機" },
  addMember: { en: "Add member", zh: "新增成員" },
  addMemberHint: {
    en: "The new worker reports to the team's front desk, and takes its department.",
    zh: "新成員的直屬主管是團隊總機，並沿用總機的部門。",
  },
  chooseFrontDesk: { en: "Choose the team's front desk.", zh: "請選擇團隊的總機。" },
};
