import type { ReactNode } from "react";
import { REASON_COLORS } from "@/components/explain/reasons";
import { CARD, type Point } from "./layout";

export type Line = { key: string; from: Point; to: Point; quiet: boolean } & (
  { kind: "reports"; color: string } | { kind: "pair" | "one_way_pair" | "loop" }
);

/** From the right of one card to the left of another or, within a column, in a bow on the right. */
function endsOf(from: Point, to: Point): { start: Point; end: Point; path: string } {
  const start = { x: from.x + (from.x <= to.x ? CARD.width : 0), y: from.y };
  const end = { x: to.x + (to.x <= from.x ? CARD.width : 0), y: to.y };
  const bow = Math.min(72, 24 + Math.abs(to.y - from.y) / 5);
  const bend = from.x === to.x ? start.x + bow : (start.x + end.x) / 2;
  return { start, end, path: `M${start.x},${start.y}C${bend},${start.y} ${bend},${end.y} ${end.x},${end.y}` };
}

/** Links meet a card below its middle, clear of the reporting lines and the fold handle. */
const lowered = ({ x, y }: Point): Point => ({ x, y: y + 12 });

function Stroke({ line }: { line: Line }): ReactNode {
  if (line.kind === "reports") {
    const stroke = line.quiet ? "var(--color-line-strong)" : line.color;
    return <path d={endsOf(line.from, line.to).path} strokeWidth={1.5} style={{ stroke }} opacity={0.65} />;
  }
  const { start, end, path } = endsOf(lowered(line.from), lowered(line.to));
  const color = line.kind === "loop" ? "var(--color-danger)" : REASON_COLORS.pair.line;
  const back = line.to.x <= line.from.x ? 7 : -7;
  return (
    <g data-link={line.kind} style={{ color }} opacity={line.quiet ? 0.25 : 1}>
      <path d={path} stroke="currentColor" strokeWidth={1.5} strokeDasharray="4 4" strokeLinecap="round" />
      <circle cx={start.x} cy={start.y} r={3.5} fill="currentColor" />
      {line.kind === "pair" ? (
        <circle cx={end.x} cy={end.y} r={3.5} fill="currentColor" />
      ) : (
        <path d={`M${end.x},${end.y}l${back},-4v8z`} fill="currentColor" />
      )}
    </g>
  );
}

export function Lines({ lines }: { lines: readonly Line[] }): ReactNode {
  return (
    <svg aria-hidden fill="none" width={1} height={1} className="pointer-events-none absolute overflow-visible">
      {lines.map((line) => (
        <Stroke key={line.key} line={line} />
      ))}
    </svg>
  );
}
