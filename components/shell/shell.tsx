"use client";

import { Lock, Menu, Search } from "lucide-react";
import { usePathname } from "next/navigation";
import { lazy, type ReactNode, useEffect, useState } from "react";
import { type Pulse, usePulse } from "@/components/api/pulse";
import { useViewer } from "@/components/api/viewer";
import { IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { OnDemand } from "@/components/ui/on-demand";
import { DepartmentHues } from "./department-hues";
import { Drawer } from "./drawer";
import { Logo } from "./logo";
import { pageAt } from "./navigation";
import { NoticePage } from "./notice-page";
import { Sidebar } from "./sidebar";
import { text } from "./text";

const loadPalette = (): Promise<typeof import("./palette")> => import("./palette");
const Palette = lazy(loadPalette);

export function Shell({ pulse, children }: { pulse: Pulse; children: ReactNode }): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const { online } = usePulse(pulse);
  const allowed = pageAt(usePathname())?.roles.includes(role) ?? true;
  const [overlay, setOverlay] = useState<"drawer" | "palette">();
  const close = (): void => setOverlay(undefined);
  const search = (): void => setOverlay("palette");

  useEffect(() => {
    function togglePalette(event: KeyboardEvent): void {
      // Fetched while the modifier is down, so that what is typed right after the shortcut is not lost.
      if (event.key === "Control" || event.key === "Meta") void loadPalette();
      if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOverlay((open) => (open === "palette" ? undefined : "palette"));
    }
    document.addEventListener("keydown", togglePalette);
    return () => document.removeEventListener("keydown", togglePalette);
  }, []);

  return (
    <>
      <DepartmentHues />
      <a
        href="#content"
        className="overlay fixed top-2 left-2 px-3 py-2 font-medium not-focus:sr-only focus:outline-solid"
      >
        {t(text.skip)}
      </a>
      <aside className="fixed inset-y-0 left-0 w-58 border-r bg-canvas max-lg:hidden">
        <Sidebar onSearch={search} />
      </aside>
      <header className="sticky top-0 z-30 flex h-12 items-center gap-1 border-b bg-canvas px-2 lg:hidden">
        <IconButton icon={Menu} label={t(text.openMenu)} onClick={() => setOverlay("drawer")} />
        <Logo />
        <IconButton icon={Search} label={t(text.search)} onClick={search} className="ml-auto" />
      </header>
      <main id="content" tabIndex={-1} className="outline-none lg:pl-58">
        <div className="mx-auto flex max-w-7xl flex-col gap-6 px-4 py-5 sm:px-8 sm:py-7">
          {!online && <Callout tone="warning">{t(text.offline)}</Callout>}
          {allowed ? children : <NoticePage icon={Lock} title={text.forbiddenTitle} body={text.forbiddenBody} />}
        </div>
      </main>
      {overlay === "drawer" && (
        <Drawer onClose={close}>
          <Sidebar onSearch={search} onNavigate={close} />
        </Drawer>
      )}
      {overlay === "palette" && (
        <OnDemand>
          <Palette onClose={close} />
        </OnDemand>
      )}
    </>
  );
}
