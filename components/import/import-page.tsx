"use client";

import { FileSpreadsheet } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { urlOf } from "@/components/api/routes";
import { useViewer } from "@/components/api/viewer";
import { EmptyState } from "@/components/ui/empty-state";
import { ExportLink } from "@/components/ui/export-link";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { CsvTab } from "./csv-tab";
import { TeamsTab } from "./teams-tab";
import { text } from "./text";

const TABS = ["spreadsheet", "teams"] as const;

export function ImportPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [tab, setTab] = useQueryState("tab", parseAsStringLiteral(TABS).withDefault("spreadsheet"));
  const download = <ExportLink href={urlOf("exportCsv", { excel: true })} />;
  if (!isAdmin) {
    return (
      <>
        <PageHeader title={t(text.title)} description={t(text.adminsOnly)} />
        <EmptyState
          icon={FileSpreadsheet}
          title={t(text.exportTitle)}
          description={t(text.exportHint)}
          action={download}
        />
      </>
    );
  }
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={download} />
      <Tabs
        label={t(text.title)}
        value={tab}
        onChange={setTab}
        tabs={TABS.map((value) => ({ value, label: t(text[value]) }))}
      >
        <div className="space-y-6">{tab === "teams" ? <TeamsTab /> : <CsvTab />}</div>
      </Tabs>
    </>
  );
}
