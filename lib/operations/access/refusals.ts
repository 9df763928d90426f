import { defineRefusals } from "@/lib/common/refusal";

export const accessRefusals = defineRefusals({
  too_many_evaluations: ({ limit }: { limit: number }) => ({
    status: 413,
    en: `A batch may hold at most ${limit.toLocaleString("en")} evaluations.`,
    zh: `一批最多只能有 ${limit.toLocaleString("en")} 項判定。`,
  }),
  a2a_not_trusted: () => ({
    status: 403,
    en: "A2A is closed, because [acp] trusted is not true or config.toml is unreadable.",
    zh: "A2A 尚未開放，因為 [acp] trusted 不是 true，或 config.toml 無法讀取。",
  }),
  not_own_subject: ({ agent }: { agent: string }) => ({
    status: 403,
    en: `This token is ${agent}'s, so the subject must be that agent.`,
    zh: `這個權杖屬於 ${agent}，因此 subject 必須是這位 AI 員工。`,
  }),
  invalid_page_token: () => ({
    status: 400,
    en: "page.token must be the next_token of the same search, with nothing else changed.",
    zh: "page.token 必須是同一項搜尋的 next_token，且其他內容不能更動。",
  }),
});
