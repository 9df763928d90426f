import { LIMITS } from "@/lib/common/limits";
import { number } from "@/lib/common/number";
import { defineRefusals } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";

export const importRefusals = defineRefusals({
  csv_encoding: () => ({
    status: 422,
    en: "The file is not UTF-8 text. In Excel, use Save As and choose “CSV UTF-8”. In Google Sheets, use File, Download, “Comma-separated values”.",
    zh: "這個檔案不是 UTF-8 文字。在 Excel 請用「另存新檔」並選擇「CSV UTF-8」；在 Google 試算表請用「檔案」、「下載」、「逗號分隔值檔案」。",
  }),
  csv_no_header: () => ({
    status: 422,
    en: "The file has no header row with an id column. Start it with: id,display_name,reports_to,department",
    zh: "檔案中找不到含有 id 欄的標題列。請以這一列開頭：id,display_name,reports_to,department",
  }),
  csv_one_line: () => ({
    status: 422,
    en: "The file is one line, so it has no rows. With curl, send it with --data-binary, since -d drops line breaks.",
    zh: "檔案只有一行，沒有任何資料列。若使用 curl，請改用 --data-binary，因為 -d 會移除換行。",
  }),
  csv_no_id_column: ({ line }: { line: number }) => ({
    status: 422,
    en: `Line ${line}: the header has no id column. Add one called "id", and give each employee a short id such as sales-lead.`,
    zh: `第 ${line} 行：標題列沒有 ID 欄。請新增一欄「id」或「員工編號」，並為每位 AI 員工填上簡短的 ID，例如 sales-lead。`,
  }),
  csv_repeated_column: ({ line, column, headers }: { line: number; column: string; headers: string[] }) => ({
    status: 422,
    en: `Line ${line}: the columns ${headers.map(quote).join(" and ")} both mean ${column}. Remove or rename one.`,
    zh: `第 ${line} 行：${headers.map(quote).join(" 與 ")} 欄都代表 ${column}，請移除或改名其中一欄。`,
  }),
  csv_quotes: ({ line }: { line: number }) => ({
    status: 422,
    en: `Line ${line}: a quoted cell is not closed properly. A quotation mark inside a cell is written twice.`,
    zh: `第 ${line} 行：有儲存格的引號沒有正確結束。儲存格內的引號要連寫兩次。`,
  }),
  csv_too_many_rows: () => ({
    status: 413,
    en: `The file has more than the limit of ${number(LIMITS.agents)} employees.`,
    zh: `檔案超過 ${number(LIMITS.agents)} 位 AI 員工的上限。`,
  }),
  missing_id: () => ({ status: 422, en: "The id is empty.", zh: "沒有填寫 ID。" }),
  duplicate_id: ({ id }: { id: string }) => ({
    status: 422,
    en: `The id ${quote(id)} is used more than once.`,
    zh: `ID ${quote(id)} 重複出現。`,
  }),
  id_lost_zeros: ({ id, existing }: { id: string; existing: string }) => ({
    status: 422,
    en: `${quote(id)} looks like the employee ${existing} without its leading zeros. Format the column as text and write ${existing}, or choose another id.`,
    zh: `${quote(id)} 看起來是 AI 員工 ${existing} 少了開頭的 0。請將該欄設為文字格式並填入 ${existing}，或改用其他 ID。`,
  }),
  formula_error: ({ column, value }: { column: string; value: string }) => ({
    status: 422,
    en: `The ${column} cell holds the spreadsheet error ${value}. Repair its formula, or type the value.`,
    zh: `${column} 儲存格是試算表的錯誤值 ${value}。請修正公式，或直接輸入內容。`,
  }),
  managers_differ: ({ id, name }: { id: string; name: string }) => ({
    status: 422,
    en: `The two manager columns disagree: ${quote(id)} is not ${quote(name)}.`,
    zh: `兩個主管欄位不一致：${quote(id)} 不是 ${quote(name)}。`,
  }),
  extra_cells: () => ({
    status: 422,
    en: "There is a cell with no header above it. Put quotation marks around a value that contains the separator.",
    zh: "有儲存格沒有對應的標題。內容若含有分隔符號，請用引號括起來。",
  }),
  missing_cell: ({ column }: { column: string }) => ({
    status: 422,
    en: `The line ends before its ${column} cell. Fill it in, or add an empty cell to clear it.`,
    zh: `這一行少了 ${column} 儲存格。請填入內容；若要清除，請補上空白的儲存格。`,
  }),
  team_industry: ({ found }: { found: string[] }) => ({
    status: 422,
    en: `team.toml must name one industry, under [team] or at the top, and it names ${found.map(quote).join(" and ") || "none"}.`,
    zh: `team.toml 必須在 [team] 之下或最上方指定一個 industry，目前${found.length > 0 ? `有 ${found.map(quote).join(" 與 ")}` : "沒有指定"}。`,
  }),
  team_front_desk: () => ({
    status: 422,
    en: "team.toml has no [front_desk] table. Add one, with the name of the agent that leads the team.",
    zh: "team.toml 沒有 [front_desk] 區段。請新增這個區段，並以 name 指定帶領團隊的 AI 員工。",
  }),
  team_workers: ({ table }: { table: string }) => ({
    status: 422,
    en: `team.toml lists members under ${quote(table)}. Start each worker with [[workers]] instead.`,
    zh: `team.toml 把成員寫在 ${quote(table)} 之下。請改以 [[workers]] 作為每位成員的開頭。`,
  }),
  team_member_name: ({ worker }: { worker: number }) => ({
    status: 422,
    en: `In team.toml, ${worker ? `worker ${worker}` : "the front desk"} has no name. Add one, such as name = "billing".`,
    zh: `team.toml 的${worker ? `第 ${worker} 位成員` : "總機"}沒有 name。請補上，例如 name = "billing"。`,
  }),
  team_without_department: ({ id }: { id: string }) => ({
    status: 422,
    en: `${id} has no department for a new member to take. Give it one first.`,
    zh: `${id} 沒有部門可以讓新成員加入，請先為它設定部門。`,
  }),
});
