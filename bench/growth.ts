// How every page, route, tool and command grows with the org, on each shape. Some shapes only: tsx bench/growth.ts deep
import { SHAPES, type Shape } from "@/tests/support/org";
import { report, round, withHome } from "./measure";
import { tour, type Tour } from "./tour/tour";

const SIZES = [20, 1000, 10_000];
const SHOWN = process.env.VERBOSE ? Infinity : 8;

type Row = { what: string; shape: Shape; figures: [tiny: number, small: number, large: number] };
const [times, memory]: [Row[], Row[]] = [[], []];
for (const shape of (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) as Shape[]) {
  const tours: Tour[] = [];
  for (const size of SIZES) tours.push(await withHome(size, shape, tour));
  const row = (what: string, figure: (tour: Tour) => number): Row => ({
    what,
    shape,
    figures: tours.map(figure) as Row["figures"],
  });
  for (const what of tours[0]!.times.keys()) times.push(row(what, (each) => each.times.get(what)!));
  memory.push(row("The server's peak memory", ({ megabytes }) => megabytes));
}

/** The rows that rank highest, each thing once, on its worst shape. */
function worst(among: Row[], rank: (figures: Row["figures"]) => number, count: number): Row[] {
  const ascending = among.toSorted((a, b) => rank(a.figures) - rank(b.figures));
  return [...new Map(ascending.map((row) => [row.what, row])).values()]
    .sort((a, b) => rank(b.figures) - rank(a.figures))
    .slice(0, count);
}

function reportGrowth({ what, shape, figures: [, small, large] }: Row, unit: string): void {
  report(`${what}, 10,000 agents, ${shape}`, {
    ours: large,
    theirs: small,
    against: "at 1,000",
    unit,
    atMostTimes: 12,
  });
}

console.log(`${new Set(times.map(({ what }) => what)).size} things timed. These grow most:\n`);
for (const row of worst(times, ([, small, large]) => large / small, 8)) reportGrowth(row, "ms");
for (const row of worst(memory, ([, , large]) => large, 1)) reportGrowth(row, "MB");

console.log("\nThe slowest, at 20, 1,000 and 10,000 agents:\n");
for (const { what, shape, figures } of worst(times, ([, , large]) => large, SHOWN))
  console.log(`| ${what}, ${shape} | ${figures.map((ms) => `${round(ms)} ms`).join(" | ")} |`);
