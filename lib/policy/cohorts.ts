import { groupBy } from "@/lib/common/collections";
import type { Reach } from "./reach";

/** Agents that have the same circle and kind, so that one speaks for all. */
export type Cohort = readonly number[];

/** Two different agents, by their numbers. */
export type NumberedRoute = readonly [sender: number, target: number];

/** Sorts agents into cohorts by the circles and kinds that they have in each of some states. */
export function cohortsOf(agents: readonly number[], ...states: Reach[]): Cohort[] {
  let cohorts = [agents];
  for (const { circle, kind, kinds } of states) {
    const keyOf = (agent: number): number => circle[agent]! * (kinds.length + 1) + kind[agent]!;
    cohorts = cohorts.flatMap((cohort) => [...groupBy(cohort, keyOf).values()]);
  }
  return cohorts;
}

/** A route from one cohort to another, if there is any. */
export function sampleOf(senders: Cohort, targets: Cohort): NumberedRoute | undefined {
  if (senders[0] !== targets[0]) return [senders[0]!, targets[0]!];
  if (targets.length > 1) return [senders[0]!, targets[1]!];
  return senders.length > 1 ? [senders[1]!, targets[0]!] : undefined;
}

export function* routesBetween(senders: Cohort, targets: Cohort): Iterable<NumberedRoute> {
  for (const sender of senders) for (const target of targets) if (sender !== target) yield [sender, target];
}

/** Of two groups that are the same, apart, or one agent and a department. */
export function countRoutes(senders: Cohort, targets: Cohort): number {
  const [fewer, more] = senders.length < targets.length ? [senders, targets] : [targets, senders];
  const inBoth = fewer.length === 1 ? more.includes(fewer[0]!) : fewer[0] === more[0];
  return senders.length * targets.length - (inBoth ? fewer.length : 0);
}

/** Some agents, made ready for counting the routes that circles allow in every one of some states. */
export class Circles {
  readonly #byCircles: Map<string, Cohort[]>;

  constructor(
    agents: readonly number[],
    readonly states: readonly Reach[],
  ) {
    const inCircles = agents.filter((agent) => states.every(({ circle }) => circle[agent]! >= 0));
    const circlesOf = ([first]: Cohort): string => states.map(({ circle }) => circle[first!]).join();
    this.#byCircles = groupBy(cohortsOf(inCircles, ...states), circlesOf);
  }

  /** Adds up `measure` over the cohorts of these and of the targets whose routes are allowed. */
  sumTo(targets: Circles, measure: (senders: Cohort, targets: Cohort) => number = countRoutes): number {
    let sum = 0;
    for (const [circles, cohorts] of this.#byCircles) {
      for (const to of targets.#byCircles.get(circles) ?? []) {
        for (const from of cohorts) {
          const route = sampleOf(from, to);
          if (route && this.states.every((state) => state.allowsByCircle(...route))) sum += measure(from, to);
        }
      }
    }
    return sum;
  }
}
