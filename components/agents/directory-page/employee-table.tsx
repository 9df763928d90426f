"use client";

import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import type { Column, Sort } from "@/components/ui/table";
import { VirtualTable } from "@/components/ui/virtual-table";
import { type Agent, employeeHref, useDirectory } from "../directory";
import { ManagerName } from "../manager-name";
import { StandingBadges } from "../standing-badges";
import { text } from "./text";

interface EmployeeTableProps {
  rows: readonly Agent[];
  sort: Sort;
  onSort(sort: Sort): void;
  selected: ReadonlySet<string>;
  /** Left out for a viewer who may change nobody. */
  onSelect?(ids: ReadonlySet<string>): void;
}

export function EmployeeTable({ rows, sort, onSort, selected, onSelect }: EmployeeTableProps): ReactNode {
  const t = useT();
  const selectable = rows.filter(({ editable }) => editable);
  const ticked = selectable.filter(({ id }) => selected.has(id)).length;

  function tick(agents: readonly Agent[], on: boolean): void {
    const ids = new Set(selected);
    for (const { id } of agents) {
      if (on) ids.add(id);
      else ids.delete(id);
    }
    onSelect?.(ids);
  }

  const selection: Column<Agent> = {
    key: "select",
    className: "w-8 pr-0",
    header: (
      <Checkbox
        hideLabel
        label={t(text.selectAll)}
        checked={ticked > 0 && ticked === selectable.length}
        indeterminate={ticked > 0 && ticked < selectable.length}
        onChange={({ target }) => tick(selectable, target.checked)}
      />
    ),
    cell: (agent) =>
      agent.editable && (
        <Checkbox
          hideLabel
          label={t(text.select(agent.display_name))}
          checked={selected.has(agent.id)}
          onChange={({ target }) => tick([agent], target.checked)}
        />
      ),
  };
  const names: Column<Agent>[] = [
    {
      key: "name",
      header: t(text.name),
      sortable: true,
      cell: (agent) => (
        <>
          <div className="flex flex-wrap items-center gap-x-2">
            <Link href={employeeHref(agent.id)} className="truncate font-medium hover:underline">
              {agent.display_name}
            </Link>
            <StandingBadges agent={agent} />
          </div>
          <p className="truncate font-mono text-xs text-muted md:hidden">{agent.id}</p>
        </>
      ),
    },
    {
      key: "id",
      header: t(text.id),
      sortable: true,
      className: "max-md:hidden",
      cell: ({ id }) => <p className="truncate font-mono text-xs text-muted">{id}</p>,
    },
  ];
  const placement: Column<Agent>[] = [
    {
      key: "department",
      header: t(text.department),
      sortable: true,
      className: "w-32 sm:w-1/5",
      cell: ({ department }) => <DepartmentBadge department={department} />,
    },
    {
      key: "manager",
      header: t(text.manager),
      sortable: true,
      className: "max-sm:hidden",
      cell: (agent) => (
        <div className="**:font-normal">
          <ManagerName agent={agent} />
        </div>
      ),
    },
  ];
  const columns = useDirectory().data?.problem ? names : [...names, ...placement];

  return (
    <VirtualTable
      label={t(text.title)}
      columns={onSelect ? [selection, ...columns] : columns}
      rows={rows}
      rowKey={({ id }) => id}
      rowClassName={({ id }) => selected.has(id) && "bg-accent-soft!"}
      sort={sort}
      onSort={onSort}
    />
  );
}
