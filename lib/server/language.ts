import { LANGUAGE_COOKIE, LANGUAGES, type Language } from "@/lib/common/text";

/** The language chosen with the switch, else the browser's most wanted one that Orgate speaks, else English. */
export function languageOf(headers: { get(name: "cookie" | "accept-language"): string | null | undefined }): Language {
  const chosen = new RegExp(`(?:^|; )${LANGUAGE_COOKIE}=(\\w+)`).exec(headers.get("cookie") ?? "")?.[1];
  const wanted = [chosen ?? "", ...(headers.get("accept-language") ?? "").split(",")];
  const spoken = wanted.map((tag) => LANGUAGES.find((language) => tag.trim().toLowerCase().startsWith(language)));
  return spoken.find(Boolean) ?? "en";
}
