"use client";

import { Search } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { Logo } from "./logo";
import { NAVIGATION, pageAt } from "./navigation";
import { Preferences } from "./preferences";
import { text } from "./text";
import { UserMenu } from "./user-menu";

export function Sidebar({ onSearch, onNavigate }: { onSearch(): void; onNavigate?(): void }): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const current = pageAt(usePathname());
  return (
    <div className="flex h-full flex-col">
      <div className="space-y-3 px-3 pt-3.5 pb-2">
        <div className="px-1.5">
          <Logo />
        </div>
        <button
          type="button"
          aria-keyshortcuts="Control+K Meta+K"
          onClick={onSearch}
          className="flex h-8 w-full items-center gap-2 rounded-md border bg-surface px-2 text-muted hover:text-ink"
        >
          <Search />
          {t(text.search)}
          <kbd aria-hidden className="ml-auto font-sans text-xs max-lg:hidden">
            Ctrl/⌘ K
          </kbd>
        </button>
      </div>
      <nav aria-label={t(text.pages)} className="flex-1 space-y-2.5 overflow-y-auto px-3 py-1">
        {NAVIGATION.map(({ title, pages }) => (
          <div key={title?.en ?? ""}>
            {title && <p className="px-2 pb-1 text-xs text-muted">{t(title)}</p>}
            <ul>
              {pages
                .filter((page) => page.roles.includes(role))
                .map((page) => (
                  <li key={page.href}>
                    <Link
                      href={page.href}
                      onClick={onNavigate}
                      aria-current={page === current ? "page" : undefined}
                      className="group flex h-7 items-center gap-2.5 rounded-md px-2 hover:bg-hover aria-[current]:bg-hover aria-[current]:font-medium max-lg:h-9"
                    >
                      <page.icon className="text-muted group-aria-[current]:text-accent" />
                      {t(page.title)}
                    </Link>
                  </li>
                ))}
            </ul>
          </div>
        ))}
      </nav>
      <div className="flex items-center border-t p-2">
        <UserMenu />
        <Preferences />
      </div>
    </div>
  );
}
