"use client";

import type { ReactNode } from "react";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { explainHref } from "./reasons";

export function ExplainLink({ from, to, newTab }: { from: string; to?: string; newTab?: boolean }): ReactNode {
  const t = useT();
  return (
    <Link href={explainHref(from, to)} target={newTab ? "_blank" : undefined} className="link whitespace-nowrap">
      {t(common.explain)}
    </Link>
  );
}
