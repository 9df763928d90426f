import type { Notice } from "@/lib/changes/proposal";
import { groupBy } from "@/lib/common/collections";
import { number } from "@/lib/common/number";
import { count, quote } from "@/lib/common/text";
import { lookalikeKey } from "@/lib/policy/names";
import type { Org } from "@/lib/policy/org";

const LISTED = 20;

export function summaryNotice(rows: number, added: number, updated: number): Notice {
  const [adds, updates, keeps] = [added, updated, rows - added - updated].map(number);
  return {
    code: "import_summary",
    text: {
      en: `${count(rows, "row")}: ${adds} new, ${updates} changed, ${keeps} unchanged.`,
      zh: `共 ${number(rows)} 列：新增 ${adds} 位、更新 ${updates} 位、${keeps} 位不變。`,
    },
  };
}

export function ignoredNotices(headers: readonly string[]): Notice[] {
  const listed = headers.slice(0, LISTED).map(quote).join(", ");
  const text = { en: `Columns that are not imported: ${listed}.`, zh: `不會匯入的欄位：${listed}。` };
  return listed ? [{ code: "columns_ignored", text }] : [];
}

export function lowerCaseNotices(respelled: readonly { written: string; id: string }[]): Notice[] {
  return respelled.slice(0, 1).map(({ written, id }) => ({
    code: "ids_lower_cased",
    text: {
      en: `New ids are saved in lower case: ${quote(written)} becomes ${id}.`,
      zh: `新的 ID 會以小寫儲存：${quote(written)} 會成為 ${id}。`,
    },
  }));
}

/** New departments that are probably another one, typed differently. Merging them unasked would give access. */
export function lookalikeNotices(before: Org, after: Org): Notice[] {
  const groups = groupBy(after.departments(), (name) => lookalikeKey(name).replace(/[.。]$/, ""));
  const added = [...groups.values()].filter(
    (names) => names.length > 1 && names.some((name) => before.membersOf(name).length === 0),
  );
  return added.slice(0, LISTED).map((names) => {
    const listed = names.slice(0, LISTED).map(quote);
    return {
      code: "lookalike_department",
      text: {
        en: `${listed.join(" and ")} will be separate departments. If they are one, spell it the same way in the file.`,
        zh: `${listed.join(" 與 ")} 會是不同的部門。若其實是同一個，請在檔案中統一寫法。`,
      },
    };
  });
}
