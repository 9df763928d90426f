"use client";

import { Pencil, SearchX, X } from "lucide-react";
import { lazy, type ReactNode, useMemo, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { OnDemand } from "@/components/ui/on-demand";
import type { Directory } from "../directory";
import { text as agentText } from "../text";
import { EmployeeTable } from "./employee-table";
import { text } from "./text";
import { type SortKey, useListing } from "./use-listing";

const BulkDialog = lazy(() => import("./bulk-dialog"));
const RenameDialog = lazy(() => import("./rename-dialog"));

export function Listing({ directory }: { directory: Directory }): ReactNode {
  const t = useT();
  const { rows, params, setParams } = useListing(directory);
  // Not in the URL, which could not hold thousands of ids.
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const selected = new Set([...ticked].filter((id) => directory.byId.has(id)));
  const [dialog, setDialog] = useState<"reports_to" | "department" | "rename">();
  const mayEdit = directory.agents.some(({ editable }) => editable);
  const close = (): void => setDialog(undefined);
  const departmentOptions = useMemo(
    () =>
      [...directory.departments.keys()].map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      )),
    [directory],
  );

  function finish(): void {
    close();
    setTicked(new Set());
    if (dialog === "rename") void setParams({ department: null });
  }

  return (
    <div className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <SearchInput
          label={t(agentText.searchHint)}
          value={params.q}
          onChange={({ target }) => setParams({ q: target.value })}
          className="w-full sm:w-72"
        />
        <Select
          aria-label={t(text.department)}
          value={params.department}
          onChange={({ target }) => setParams({ department: target.value })}
          className="w-40"
        >
          <option value="">{t(text.allDepartments)}</option>
          {departmentOptions}
        </Select>
        <p aria-live="polite" className="mr-auto text-muted">
          {rows.length < directory.agents.length && t(text.found(rows.length))}
        </p>
        {selected.size > 0 ? (
          <div className="flex flex-wrap items-center gap-2">
            <span className="font-medium">{t(text.selected(selected.size))}</span>
            <Button onClick={() => setDialog("reports_to")}>{t(text.set.reports_to)}</Button>
            <Button onClick={() => setDialog("department")}>{t(text.set.department)}</Button>
            <IconButton icon={X} label={t(text.clearSelection)} onClick={() => setTicked(new Set())} />
          </div>
        ) : (
          mayEdit &&
          directory.departments.size > 0 && (
            <Button icon={Pencil} onClick={() => setDialog("rename")}>
              {t(text.rename)}
            </Button>
          )
        )}
      </div>
      {rows.length > 0 ? (
        <EmployeeTable
          rows={rows}
          sort={{ key: params.sort, descending: params.desc }}
          onSort={({ key, descending }) => setParams({ sort: key as SortKey, desc: descending })}
          selected={selected}
          onSelect={mayEdit ? setTicked : undefined}
        />
      ) : (
        <EmptyState
          icon={SearchX}
          title={t(text.noMatch)}
          action={<Button onClick={() => setParams({ q: null, department: null })}>{t(text.clearFilters)}</Button>}
        />
      )}
      {dialog && (
        <OnDemand>
          {dialog === "rename" && (
            <RenameDialog
              departments={directory.departments}
              initial={params.department}
              onClose={close}
              onSaved={finish}
            />
          )}
          {dialog !== "rename" && <BulkDialog field={dialog} ids={selected} onClose={close} onSaved={finish} />}
        </OnDemand>
      )}
    </div>
  );
}
