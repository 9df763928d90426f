export const THEME_COOKIE = "orgate-theme";
export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export function themeOf(stored: string | undefined): Theme {
  return THEMES.find((theme) => theme === stored) ?? "system";
}
