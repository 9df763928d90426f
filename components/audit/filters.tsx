"use client";

import { parseAsString, parseAsStringLiteral, type SetValues, type Values } from "nuqs";
import type { ReactNode } from "react";
import { AgentFilter } from "@/components/agents/agent-filter";
import { common } from "@/components/ui/common-text";
import { SearchInput, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import type { AuditKind } from "@/lib/audit/event-table";
import { parseAsBound, PeriodEnd } from "./period-end";
import { REASONS, reasonText } from "./reason-text";
import { kindText, text } from "./text";

const KINDS = Object.keys(kindText) as AuditKind[];

export const FILTERS = {
  q: parseAsString,
  agent: parseAsString,
  kind: parseAsStringLiteral(KINDS),
  reason: parseAsString,
  since: parseAsBound,
  until: parseAsBound,
};

interface FiltersProps {
  filters: Values<typeof FILTERS>;
  onChange: SetValues<typeof FILTERS>;
}

export function Filters({ filters, onChange }: FiltersProps): ReactNode {
  const t = useT();
  const reasons = new Set([...REASONS.keys(), ...(filters.reason ? [filters.reason] : [])]);
  return (
    <div role="search" className="flex flex-wrap gap-2">
      <SearchInput
        label={t(text.search)}
        className="grow-[9] basis-56"
        maxLength={200}
        value={filters.q ?? ""}
        onChange={({ target }) => onChange({ q: target.value || null })}
      />
      <AgentFilter value={filters.agent} onChange={(agent) => onChange({ agent })} />
      <Select
        aria-label={t(common.kind)}
        className="w-32 grow"
        value={filters.kind ?? ""}
        onChange={({ target }) => onChange({ kind: (target.value as AuditKind) || null })}
      >
        <option value="">{t(text.anyKind)}</option>
        <Options labels={kindText} />
      </Select>
      <Select
        aria-label={t(common.reason)}
        className="w-40 grow"
        value={filters.reason ?? ""}
        onChange={({ target }) => onChange({ reason: target.value || null })}
      >
        <option value="">{t(text.anyReason)}</option>
        {[...reasons].map((reason) => (
          <option key={reason} value={reason}>
            {t(reasonText(reason))}
          </option>
        ))}
      </Select>
      <div className="flex flex-wrap gap-x-3 gap-y-2 max-sm:w-full">
        {(["since", "until"] as const).map((bound) => (
          <PeriodEnd key={bound} bound={bound} value={filters[bound]} onChange={(to) => onChange({ [bound]: to })} />
        ))}
      </div>
    </div>
  );
}
