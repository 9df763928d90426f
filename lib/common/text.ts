import { number } from "./number";

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A sentence in English and Traditional Chinese. Keeping both together makes a missing translation a type error. */
export type Text = Record<Language, string>;
export type Translate = (text: Text) => string;

export const LANGUAGE_TAGS: Text = { en: "en", zh: "zh-TW" };
export const LANGUAGE_COOKIE = "orgate-language";

export function translator(language: Language): Translate {
  return (text) => text[language];
}

/** Wraps users' own words, which are the same in every language. */
export function verbatim(words: string): Text {
  return { en: words, zh: words };
}

export function sentences(parts: readonly Text[]): Text {
  return { en: parts.map((part) => part.en).join(" "), zh: parts.map((part) => part.zh).join("") };
}

/** An English count: "1 pair", "1,200 pairs". */
export function count(amount: number, one: string, many = `${one}s`): string {
  return `${number(amount)} ${amount === 1 ? one : many}`;
}

/** Shows a value exactly, so that stray spaces and line breaks can be seen. */
export function quote(value: string): string {
  return JSON.stringify(value);
}
