import type { Metadata } from "next";
import { cookies, headers } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { THEME_COOKIE, themeOf } from "@/components/shell/theme";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import { bridge } from "@/lib/server/bridge";
import { languageOf } from "@/lib/server/language";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Orgate", template: "%s · Orgate" },
  icons: { icon: "/logo.svg", apple: "/apple-touch-icon.png" },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const language = languageOf(await headers());
  const theme = themeOf((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang={LANGUAGE_TAGS[language]} data-theme={theme}>
      <body>
        <Providers language={language} routes={bridge().routes}>
          {children}
        </Providers>
        {process.env.NODE_ENV === "development" && <script async src="/dev/reload.js" />}
      </body>
    </html>
  );
}
