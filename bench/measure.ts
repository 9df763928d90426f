import "./isolate";
import { readFileSync, rmSync } from "node:fs";
import { writeHome } from "@/tests/support/home";
import { generateOrg, type Shape } from "@/tests/support/org";

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each contender. They take turns, so that a busy moment hits all alike. */
export async function race<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => unknown>,
): Promise<Record<Name, number>> {
  const entries = Object.entries<(round: number) => unknown>(contenders).map(([name, work]) => ({
    name,
    work,
    times: [] as number[],
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(await elapsedMs(() => work(round)));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

export async function withHome<Result>(
  size: number,
  shape: Shape,
  work: (dir: string) => Promise<Result>,
): Promise<Result> {
  const dir = writeHome(generateOrg(size, shape));
  try {
    return await work(dir);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

/** The most memory that a process has held, as Linux counts it. */
export function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) / 1024;
}

export const round = (value: number): string =>
  Number(value.toPrecision(3)).toLocaleString("en", { maximumFractionDigits: 6 });

/** What `theirs / ours` must reach, or what `ours / theirs` must stay within. */
type Goal = { timesFaster: number } | { atMostTimes: number };
type Comparison = Goal & { ours: number; theirs: number; against: string; unit?: string };

/** Prints one row of a Markdown table: what, Orgate's figure, the yardstick's, the ratio, and whether the goal is met. */
export function report(what: string, comparison: Comparison): void {
  const { ours, theirs, against, unit = "ms" } = comparison;
  const [ratio, goal, met] =
    "timesFaster" in comparison
      ? [`${round(theirs / ours)}× faster`, `≥ ${comparison.timesFaster}×`, theirs / ours >= comparison.timesFaster]
      : [`${round(ours / theirs)}×`, `≤ ${comparison.atMostTimes}×`, ours / theirs <= comparison.atMostTimes];
  console.log(
    `| ${what} | ${round(ours)} ${unit} | ${against}: ${round(theirs)} ${unit} | ${ratio} | ${goal}, ${met ? "met" : "missed"} |`,
  );
}
