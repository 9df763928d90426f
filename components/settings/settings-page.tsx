"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { SettingsForm } from "./settings-form";
import { text } from "./text";

export function SettingsPage(): ReactNode {
  const t = useT();
  const settings = useApi("org", "getSettings");
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} />
      <QueryBoundary query={settings}>
        {(saved) => <SettingsForm saved={saved} current={!settings.error} />}
      </QueryBoundary>
    </>
  );
}
