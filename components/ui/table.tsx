"use client";

import { clsx } from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export interface Column<Row> {
  key: string;
  header: ReactNode;
  cell(row: Row): ReactNode;
  /** Goes on the header and every cell: a width, an alignment, or `max-sm:hidden`. */
  className?: string;
  /** Keeps the header for screen readers only, as above a column of buttons. */
  hideHeader?: boolean;
  sortable?: boolean;
}

export interface Sort {
  key: string;
  descending: boolean;
}

export interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey(row: Row): string | number;
  rowClassName?(row: Row): string | false | undefined;
  /** The caller sorts `rows`; the table only shows and reports the choice. */
  sort?: Sort;
  onSort?(sort: Sort): void;
}

export function TableHead<Row>({ columns, sort, onSort }: TableProps<Row>): ReactNode {
  return (
    <thead className="sticky top-0 z-10 bg-canvas text-left text-xs text-muted shadow-[inset_0_-1px_var(--color-line)]">
      <tr>
        {columns.map(({ key, header, className, hideHeader, sortable }) => {
          const order = sort?.key !== key ? undefined : sort.descending ? "descending" : "ascending";
          const Arrow = order === "descending" ? ArrowDown : ArrowUp;
          return (
            <th
              key={key}
              scope="col"
              aria-sort={order}
              className={clsx("h-9 px-3 font-medium whitespace-nowrap", className)}
            >
              {sortable ? (
                <button
                  type="button"
                  className={clsx("inline-flex h-6 items-center gap-1 rounded hover:text-ink", order && "text-ink")}
                  onClick={() => onSort?.({ key, descending: order === "ascending" })}
                >
                  {header}
                  {order && <Arrow className="size-3" />}
                </button>
              ) : (
                <div className={clsx(hideHeader && "sr-only")}>{header}</div>
              )}
            </th>
          );
        })}
      </tr>
    </thead>
  );
}

export function TableRow<Row>({
  table,
  row,
  ...props
}: ComponentProps<"tr"> & { table: TableProps<Row>; row: Row }): ReactNode {
  return (
    <tr className={clsx("border-b last:border-0 hover:bg-canvas", table.rowClassName?.(row))} {...props}>
      {table.columns.map((column) => (
        <td key={column.key} className={clsx("h-10 px-3 py-1", column.className)}>
          {column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

/** The border around a table. It takes focus so that the keyboard can scroll it. */
export function TableFrame({ className, ...props }: ComponentProps<"div">): ReactNode {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
    <div tabIndex={0} className={clsx("relative isolate overflow-auto rounded-lg border", className)} {...props} />
  );
}

/** Draws every row. Use `VirtualTable` where there may be more than about a hundred. */
export function Table<Row>(table: TableProps<Row>): ReactNode {
  return (
    <TableFrame>
      <table aria-label={table.label} className="w-full">
        <TableHead {...table} />
        <tbody>
          {table.rows.map((row) => (
            <TableRow key={table.rowKey(row)} table={table} row={row} />
          ))}
        </tbody>
      </table>
    </TableFrame>
  );
}
