import { defineRefusals, Refusal } from "@/lib/common/refusal";
import { quote, type Text } from "@/lib/common/text";
import { GRANT_LIMITS } from "@/lib/grants/grant";
import type { Excess } from "@/lib/grants/subset";
import type { Verdict } from "@/lib/grants/verdict";

export const grantRefusals = defineRefusals({
  department_in_policy: ({ line, from, to }: { line: number; from: string; to: string }) => ({
    status: 422,
    en: `The Cedar policy at line ${line} names the department ${quote(from)}, and would stop applying to its employees. On the Policies page, first name ${quote(to)} beside it.`,
    zh: `第 ${line} 行的權限政策指名部門 ${quote(from)}，改名後就不再適用於該部門的 AI 員工。請先到權限政策頁面，把 ${quote(to)} 一併加入。`,
  }),
  no_zone: ({ field, value }: { field: string; value: string }) => ({
    status: 422,
    en: `${field} ${quote(value)} has no time zone. Write it like 2030-03-31T18:00Z or 2030-03-31T18:00+08:00.`,
    zh: `${field} ${quote(value)} 沒有時區，請寫成 2030-03-31T18:00Z 或 2030-03-31T18:00+08:00 的格式。`,
  }),
  malformed_time: ({ field, value }: { field: string; value: string }) => ({
    status: 422,
    en: `${field} ${quote(value)} is not a real ISO 8601 date and time, such as 2030-03-31T18:00Z.`,
    zh: `${field} ${quote(value)} 不是有效的 ISO 8601 日期時間，例如 2030-03-31T18:00Z。`,
  }),
  empty_window: () => ({
    status: 422,
    en: "not_before must be earlier than expires.",
    zh: "生效時間（not_before）必須早於到期時間（expires）。",
  }),
  no_actions: ({ field }: { field: string }) => ({
    status: 422,
    en: `${field} is empty. List at least one action, such as documents.read.`,
    zh: `${field} 是空的，請至少列出一個動作，例如 documents.read。`,
  }),
  repeated_stage: ({ name }: { name: string }) => ({
    status: 422,
    en: `Two stages are named ${quote(name)}.`,
    zh: `有兩個階段都叫做 ${quote(name)}。`,
  }),
  staged_twice: ({ action, name }: { action: string; name: string }) => ({
    status: 422,
    en: `${action} is given from the start, so the stage ${quote(name)} would not hold it back. List it in one place.`,
    zh: `${action} 一開始就已授權，階段 ${quote(name)} 無法限制它，請只列在其中一處。`,
  }),
  relative_scope: ({ id }: { id: string }) => ({
    status: 422,
    en: `The scope ${quote(id)} must be an absolute path.`,
    zh: `範圍 ${quote(id)} 必須是絕對路徑。`,
  }),
  grant_exists: ({ id }: { id: string }) => ({
    status: 409,
    en: `The delegation_id ${quote(id)} is taken. Leave it out to get a new one.`,
    zh: `delegation_id ${quote(id)} 已被使用，省略這個欄位即可取得新的 ID。`,
  }),
  not_the_delegator: () => ({
    status: 403,
    en: "Only a grant's delegator or an admin may do this.",
    zh: "只有授權者本人或管理員可以這麼做。",
  }),
  may_not_delegate: ({ en, zh }: Text & { reason?: string }) => ({ status: 403, en, zh }),
  exceeds_parent: ({ excesses }: { excesses: Excess[] }) => ({
    status: 422,
    en: `The grant exceeds its parent: ${excesses.map(({ en }) => en).join("; ")}.`,
    zh: `這項授權超出了上層授權：${excesses.map(({ zh }) => zh).join("；")}。`,
  }),
  outside_run_grant: ({ id }: { id: string }) => ({
    status: 403,
    en: `This run is under the grant ${id}, so it can pass on only sub-grants of that one.`,
    zh: `這次執行受授權 ${id} 約束，只能轉交它的子授權。`,
  }),
  grant_chain_too_long: () => ({
    status: 422,
    en: `A chain of grants may be at most ${GRANT_LIMITS.chain} long.`,
    zh: `授權鏈最多只能有 ${GRANT_LIMITS.chain} 層。`,
  }),
  unknown_stage: ({ name, stages }: { name: string; stages: string[] }) => ({
    status: 404,
    en: `The grant has no stage ${quote(name)}. It has: ${stages.join(", ") || "none"}.`,
    zh: `這項授權沒有階段 ${quote(name)}。現有階段：${stages.join("、") || "無"}。`,
  }),
});

/** A denial as a refusal whose code is its reason. 503 tells the dispatcher to let the work wait. */
export function refusalOf({ reason, text, policies, passing }: Verdict): Refusal {
  return new Refusal(reason, passing ? 503 : 403, text, { policies });
}
