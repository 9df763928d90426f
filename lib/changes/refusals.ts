import { LIMITS } from "@/lib/common/limits";
import { defineRefusals } from "@/lib/common/refusal";
import { quote, type Text } from "@/lib/common/text";

const some = (items: readonly string[]): string =>
  items.slice(0, 10).join(", ") + (items.length > 10 ? ` (+${items.length - 10})` : "");

export const changeRefusals = defineRefusals({
  conflict: ({ conflicts }: { conflicts: string[] }) => ({
    status: 409,
    en: `Changed in the meantime: ${some(conflicts)}. Nothing was saved.`,
    zh: `以下項目已被修改：${some(conflicts)}。沒有儲存任何變更。`,
  }),
  stale_review: () => ({
    status: 409,
    en: "The org changed after you reviewed this, so it would now do something else. Nothing was saved.",
    zh: "在你檢視之後組織已有變動，這項變更的內容會有所不同，因此沒有儲存。",
  }),
  too_many_pairs: ({ pairs }: { pairs: number }) => ({
    status: 422,
    en: `That makes ${pairs} pairs, and the limit is ${LIMITS.pairs}.`,
    zh: `這樣會有 ${pairs} 組配對，超過 ${LIMITS.pairs} 組的上限。`,
  }),
  unknown_pair_member: ({ agents }: { agents: string[] }) => ({
    status: 422,
    en: `A pair would name someone who is not an employee: ${some(agents.map(quote))}.`,
    zh: `配對清單會包含不存在的 AI 員工：${some(agents.map(quote))}。`,
  }),
  change_interrupted: ({ cause }: { cause: Text }) => ({
    status: 503,
    en: `${cause.en} Part of the change is made, and Orgate completes it as soon as it can write again.`,
    zh: `${cause.zh}這項變更已完成一部分，Orgate 會在能夠寫入時自動完成。`,
  }),
});
