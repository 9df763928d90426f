"use client";

import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactNode, useEffect, useRef } from "react";
import { TableFrame, TableHead, type TableProps, TableRow } from "./table";

const ROW_HEIGHT = 40;

interface VirtualTableProps<Row> extends TableProps<Row> {
  /** Bounds the height. By default the table fills the window below a page header and one row of filters. */
  className?: string;
  /** Called when the last row comes into view, to load more. */
  onEndReached?(): void;
}

/** Draws only the rows in view. Columns share the width equally unless their `className` sets one. */
export function VirtualTable<Row>(props: VirtualTableProps<Row>): ReactNode {
  const { className = "max-h-[max(20rem,calc(100dvh-11.5rem))]", onEndReached, ...table } = props;
  const frame = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- the React Compiler is not in use
  const virtualizer = useVirtualizer({
    count: table.rows.length,
    getScrollElement: () => frame.current,
    estimateSize: () => ROW_HEIGHT,
    // Fills the first frame, before the table has been measured.
    initialRect: { width: 0, height: 400 },
    overscan: 4,
  });
  // Correcting the position for each measured row would cut short a scroll by End or Page Down.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = () => false;
  const items = virtualizer.getVirtualItems();
  const above = items[0]?.start ?? 0;
  const below = virtualizer.getTotalSize() - (items.at(-1)?.end ?? 0);

  const atEnd = items.at(-1)?.index === table.rows.length - 1;
  useEffect(() => {
    if (atEnd) onEndReached?.();
  }, [atEnd, onEndReached]);

  return (
    <TableFrame ref={frame} className={`scroll-pt-10 [overflow-anchor:none] ${className}`}>
      <table aria-label={table.label} aria-rowcount={table.rows.length + 1} className="w-full table-fixed">
        <TableHead {...table} />
        <tbody>
          {above > 0 && <tr aria-hidden style={{ height: above }} />}
          {items.map(({ index }) => (
            <TableRow
              key={table.rowKey(table.rows[index]!)}
              ref={virtualizer.measureElement}
              data-index={index}
              aria-rowindex={index + 2}
              table={table}
              row={table.rows[index]!}
            />
          ))}
          {below > 0 && <tr aria-hidden style={{ height: below }} />}
        </tbody>
      </table>
    </TableFrame>
  );
}
