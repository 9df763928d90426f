"use client";

import { ScrollText, ShieldCheck } from "lucide-react";
import { useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { urlOf } from "@/components/api/routes";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { ExportLink } from "@/components/ui/export-link";
import { useHydrated } from "@/components/ui/hydrated";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Switch } from "@/components/ui/switch";
import { AuditTable } from "./audit-table";
import { FILTERS, Filters } from "./filters";
import { Losses } from "./losses";
import { instantOf } from "./period-end";
import { text } from "./text";
import { type Rows, useRows } from "./use-rows";
import { VerifyDialog } from "./verify-dialog";

export function AuditPage(): ReactNode {
  const t = useT();
  const [filters, setFilters] = useQueryStates(FILTERS);
  const [live, setLive] = useState(true);
  const [verifying, setVerifying] = useState(false);
  // A day begins in the viewer's zone, which the server does not know.
  const hydrated = useHydrated();
  const query = { ...filters, since: instantOf("since", filters.since), until: instantOf("until", filters.until) };
  const rows = useRows(query, live);
  const clear = Object.values(filters).some(Boolean) && (
    <Button onClick={() => setFilters(null)}>{t(common.clearFilters)}</Button>
  );
  const actions = (
    <>
      <span className="mr-2 flex items-center gap-2">
        <Switch label={t(text.live)} checked={live} onCheckedChange={setLive} />
        <span aria-hidden>{t(text.live)}</span>
      </span>
      <Button icon={ShieldCheck} onClick={() => setVerifying(true)}>
        {t(text.verify)}
      </Button>
      <ExportLink href={urlOf("exportAudit", hydrated ? query : filters)} />
    </>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={actions} />
      <div className="space-y-3">
        <Losses losses={rows.losses ?? []} most={2} />
        <Filters filters={filters} onChange={setFilters} />
        <QueryBoundary query={rows}>
          {(items) => (
            <>
              {items.length > 0 && <AuditTable rows={items} agent={filters.agent} onEndReached={rows.loadMore} />}
              {items.length === 0 && !rows.hasMore && (
                <EmptyState icon={ScrollText} title={t(clear ? text.noMatch : text.empty)} action={clear} />
              )}
              <Summary rows={rows} shown={items.length} />
            </>
          )}
        </QueryBoundary>
      </div>
      {verifying && <VerifyDialog onClose={() => setVerifying(false)} />}
    </>
  );
}

function Summary({ rows: { progress, hasMore, skipped }, shown }: { rows: Rows; shown: number }): ReactNode {
  const t = useT();
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
      {progress === undefined ? (
        shown > 0 && <p>{t(text.rows(shown, hasMore))}</p>
      ) : (
        <label className="flex items-center gap-2">
          {t(text.searching)}
          <progress value={progress} className="h-3 w-48" />
        </label>
      )}
      {skipped > 0 && <p className="text-warning">{t(text.skipped(skipped))}</p>}
    </div>
  );
}
