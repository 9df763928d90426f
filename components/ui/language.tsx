"use client";

import { createContext, use, useMemo } from "react";
import { type Language, type Translate, translator } from "@/lib/common/text";

export const LanguageContext = createContext<Language>("en");

export function useLanguage(): Language {
  return use(LanguageContext);
}

export function useT(): Translate {
  const language = useLanguage();
  return useMemo(() => translator(language), [language]);
}
