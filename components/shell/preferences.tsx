"use client";

import { useQueryClient } from "@tanstack/react-query";
import { Languages, SunMoon } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useLanguage, useT } from "@/components/ui/language";
import { Menu, MenuChoice } from "@/components/ui/menu";
import { type Language, LANGUAGE_COOKIE } from "@/lib/common/text";
import { text } from "./text";
import { type Theme, THEME_COOKIE, themeOf, THEMES } from "./theme";

const YEAR_SECONDS = 365 * 24 * 3600;
const LANGUAGE_OPTIONS = [
  { value: "en", label: <span lang="en">English</span> },
  { value: "zh", label: <span lang="zh-TW">繁體中文</span> },
] as const;

/** In a cookie, so that the server draws the next page right the first time. */
function remember(name: string, value: string): void {
  document.cookie = `${name}=${value}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
}

function chooseTheme(theme: Theme): void {
  remember(THEME_COOKIE, theme);
  document.documentElement.dataset.theme = theme;
}

function ThemeChoice(): ReactNode {
  const t = useT();
  const options = THEMES.map((value) => ({ value, label: t(text.themes[value]) }));
  const current = themeOf(document.documentElement.dataset.theme);
  return <MenuChoice label={t(text.theme)} value={current} onChange={chooseTheme} options={options} />;
}

export function Preferences(): ReactNode {
  const t = useT();
  const language = useLanguage();
  const router = useRouter();
  const queries = useQueryClient();

  function chooseLanguage(chosen: Language): void {
    remember(LANGUAGE_COOKIE, chosen);
    router.refresh();
    // Replies carry sentences too.
    void queries.invalidateQueries();
  }

  return (
    <div className="flex">
      <Menu trigger={<IconButton icon={Languages} label={t(text.language)} />}>
        <MenuChoice label={t(text.language)} value={language} onChange={chooseLanguage} options={LANGUAGE_OPTIONS} />
      </Menu>
      <Menu trigger={<IconButton icon={SunMoon} label={t(text.theme)} />}>
        <ThemeChoice />
      </Menu>
    </div>
  );
}
