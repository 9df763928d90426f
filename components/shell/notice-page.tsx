"use client";

import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import type { Text } from "@/lib/common/text";
import { text } from "./text";

interface NoticePageProps {
  icon: LucideIcon;
  title: Text;
  body: Text;
  action?: ReactNode;
}

/** Stands in for a page that cannot be shown. */
export function NoticePage({ icon: Icon, title, body, action }: NoticePageProps): ReactNode {
  const t = useT();
  return (
    <div className="flex flex-col items-center px-4 py-[18vh] text-center">
      <Icon className="mb-4 size-8 text-muted" strokeWidth={1.5} />
      <h1 className="text-lg font-semibold">{t(title)}</h1>
      <p className="mt-1 mb-5 text-balance text-muted">{t(body)}</p>
      {action ?? <ButtonLink href="/">{t(text.home)}</ButtonLink>}
    </div>
  );
}
