import { LANGUAGE_TAGS, type Text } from "@/lib/common/text";

export const text = {
  unreachable: {
    en: "Orgate cannot be reached. Check that it is still running.",
    zh: "無法連線到 Orgate，請確認它仍在執行。",
  },
  unexpected: (status: number): Text => ({
    en: `Orgate answered with an unexpected error (HTTP ${status}).`,
    zh: `Orgate 回應了非預期的錯誤（HTTP ${status}）。`,
  }),
};

/** Translates outside React, by the language that the page declares. */
export function sentenceForPage(sentence: Text): string {
  return document.documentElement.lang === LANGUAGE_TAGS.zh ? sentence.zh : sentence.en;
}
