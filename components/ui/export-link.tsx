"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { buttonClass } from "./button";
import { common } from "./common-text";
import { useT } from "./language";

export function ExportLink({ href }: { href: string }): ReactNode {
  const t = useT();
  return (
    <a download href={href} className={buttonClass()}>
      <Download />
      {t(common.exportCsv)}
    </a>
  );
}
