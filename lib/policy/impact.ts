import { addTo, groupBy, lazy } from "@/lib/common/collections";
import { Circles, cohortsOf, countRoutes, routesBetween, sampleOf, type Cohort } from "./cohorts";
import type { Reach } from "./reach";
import type { Pair } from "./rules";

/** Ordered pairs from one department to another; "" stands for no department. */
export type Group = { from: string; to: string; count: number };

export type Impact = { gained: number; lost: number; gained_groups: Group[]; lost_groups: Group[] };

const GROUPS_SHOWN = 8;

/** Under `open` any two departments form a group, so only those that can be among the largest are counted. */
const OPEN_CANDIDATES = 24;

/** Who gains and who loses. Gains are grouped by the departments after the change, losses by those before it. */
export function impactOf(before: Reach, after: Reach): Impact & { checksum: number[] } {
  const changed = before.differences(after);
  const [gained, lost] = [new Difference(after, before, changed), new Difference(before, after, changed)];
  return {
    gained: gained.sum(countRoutes),
    lost: lost.sum(countRoutes),
    gained_groups: gained.largestGroups(),
    lost_groups: lost.largestGroups(),
    checksum: [gained, lost].map((side) => side.sum(checksumOfRoutes(before.numbering.ids)) >>> 0),
  };
}

type Measure = (senders: Cohort, targets: Cohort) => number;

/** The routes that `state` allows and `other` does not: first as if there were circles only, then corrected for links. */
class Difference {
  /** The members of each circle in which something changed. */
  readonly #circles: number[][];
  readonly #everyone = lazy(() => this.#prepare(this.#circles.flat()));
  readonly #corrections: [sender: number, target: number, sign: number][] = [];

  constructor(
    readonly state: Reach,
    readonly other: Reach,
    changed: Uint8Array,
  ) {
    const touched = new Set(state.circle.filter((circle, agent) => circle >= 0 && changed[agent]));
    const members = state.members.filter((member) => touched.has(state.circle[member]!));
    this.#circles = [...groupBy(members, (member) => state.circle[member]).values()];
    state.eachLink((sender, target) => {
      if (!other.allows(sender, target)) this.#corrections.push([sender, target, 1]);
    }, changed);
    other.eachLink((sender, target) => {
      if (state.allowsByCircle(sender, target)) this.#corrections.push([sender, target, -1]);
    }, changed);
  }

  sum(measure: Measure): number {
    const everyone = this.#everyone();
    const byLinks = this.#corrections.reduce(
      (sum, [sender, target, sign]) => sum + sign * measure([sender], [target]),
      0,
    );
    return byCircles(everyone, everyone, measure) + byLinks;
  }

  largestGroups(): Group[] {
    if (this.sum(countRoutes) === 0) return [];
    const { department } = this.state;
    const counts = new Map<string, Map<string, number>>();
    const add = (sender: number, target: number, amount: number): void => {
      const row = counts.get(department[sender]!) ?? new Map<string, number>();
      addTo(row, department[target]!, amount);
      counts.set(department[sender]!, row);
    };
    for (const members of this.#circles) {
      const teams = this.#likelyLargest([...groupBy(members, (member) => department[member]).values()]);
      const prepared = teams.map((team) => ({ first: team[0]!, ...this.#prepare(team) }));
      for (const from of prepared)
        for (const to of prepared) add(from.first, to.first, byCircles(from, to, countRoutes));
    }
    for (const correction of this.#corrections) add(...correction);
    const groups = [...counts].flatMap(([from, row]) => [...row].map(([to, count]) => ({ from, to, count })));
    return groups
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count)
      .slice(0, GROUPS_SHOWN);
  }

  #prepare(agents: readonly number[]): Counted {
    return { inState: new Circles(agents, [this.state]), inBoth: new Circles(agents, [this.state, this.other]) };
  }

  /** The largest departments, and those with the most members who have no circle, or another kind, in the other state. */
  #likelyLargest(teams: number[][]): number[][] {
    if (teams.length <= OPEN_CANDIDATES) return teams;
    const top = (counts: (agent: number) => boolean): number[][] =>
      teams
        .map((team) => ({ team, weight: team.filter(counts).length }))
        .filter(({ weight }) => weight > 0)
        .sort((a, b) => b.weight - a.weight)
        .slice(0, OPEN_CANDIDATES)
        .map(({ team }) => team);
    const { state, other } = this;
    return [
      ...new Set([
        ...top(() => true),
        ...top((agent) => other.circle[agent]! < 0),
        ...top((agent) => state.hasOtherKind(agent, other)),
      ]),
    ];
  }
}

type Counted = { inState: Circles; inBoth: Circles };

function byCircles(senders: Counted, targets: Counted, measure: Measure): number {
  return senders.inState.sumTo(targets.inState, measure) - senders.inBoth.sumTo(targets.inBoth, measure);
}

/** Tells two sets of routes apart that have the same totals. Each route adds the product of a hash of either end. */
function checksumOfRoutes(ids: readonly string[]): Measure {
  const hashOf = (agent: number, seed: number): number => {
    let hash = seed;
    for (const character of ids[agent]!) hash = Math.imul(hash ^ (hash >>> 13) ^ character.charCodeAt(0), 0x5bd1e995);
    return hash | 1;
  };
  const sums = new Map<Cohort, { from: number; to: number; itself: number }>();
  const sumsOf = (cohort: Cohort): { from: number; to: number; itself: number } => {
    const cached = sums.get(cohort);
    if (cached) return cached;
    const total = { from: 0, to: 0, itself: 0 };
    for (const agent of cohort) {
      const [from, to] = [hashOf(agent, 0x9e3779b9), hashOf(agent, 0x85ebca6b)];
      total.from += from;
      total.to += to;
      total.itself += Math.imul(from, to);
    }
    if (cohort.length > 1) sums.set(cohort, total);
    return total;
  };
  return (senders, targets) =>
    (Math.imul(sumsOf(senders).from, sumsOf(targets).to) - (senders === targets ? sumsOf(senders).itself : 0)) | 0;
}

export type PairFilter = { sender: (agent: number) => boolean; target: (agent: number) => boolean };

/** Names up to `limit` ordered pairs that `state` allows and `other`, if given, does not. */
export function pairsOnlyIn(state: Reach, other: Reach | null, filter: PairFilter, limit: number): Pair[] {
  const pairs: Pair[] = [];
  const consider = (sender: number, target: number): void => {
    if (pairs.length < limit && !other?.allows(sender, target))
      pairs.push([state.numbering.ids[sender]!, state.numbering.ids[target]!]);
  };
  state.eachLink((sender, target) => filter.sender(sender) && filter.target(target) && consider(sender, target));

  const states = other ? [state, other] : [state];
  const inCircles = state.members.filter((member) => state.circle[member]! >= 0);
  for (const members of groupBy(inCircles, (member) => state.circle[member]).values()) {
    const targetCohorts = cohortsOf(members.filter(filter.target), ...states);
    for (const senders of cohortsOf(members.filter(filter.sender), ...states)) {
      for (const targets of targetCohorts) {
        const sample = sampleOf(senders, targets);
        if (!sample || !state.allowsByCircle(...sample) || other?.allowsByCircle(...sample)) continue;
        for (const route of routesBetween(senders, targets)) {
          if (pairs.length >= limit) return pairs;
          consider(...route);
        }
      }
    }
  }
  return pairs;
}
