"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { NoticePage } from "@/components/shell/notice-page";
import { text } from "@/components/shell/text";
import { Button } from "@/components/ui/button";
import { useT } from "@/components/ui/language";

export default function ErrorPage({ retry }: { retry(): void }): ReactNode {
  const t = useT();
  const action = <Button onClick={() => retry()}>{t(text.retry)}</Button>;
  return <NoticePage icon={TriangleAlert} title={text.crashTitle} body={text.crashBody} action={action} />;
}
