"use client";

import { Compass } from "lucide-react";
import type { ReactNode } from "react";
import { NoticePage } from "@/components/shell/notice-page";
import { text } from "@/components/shell/text";

export default function NotFound(): ReactNode {
  return (
    <main>
      <NoticePage icon={Compass} title={text.notFoundTitle} body={text.notFoundBody} />
    </main>
  );
}
