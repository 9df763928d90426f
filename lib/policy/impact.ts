import { addTo, groupBy } from "@/lib/common/collections";
import type { Reach } from "./reach";
import type { Pair } from "./rules";

/** Ordered pairs from one department to another; "" stands for no department. */
export type Group = { from: string; to: string; count: number };
export type Impact = { gained: number; lost: number; gained_groups: Group[]; lost_groups: Group[] };

const GROUPS_SHOWN = 8;
/** Under `open` any two departments form a group, so only those that can be among the largest are counted. */
const OPEN_CANDIDATES = 24;

/** Who gains and who loses. Gains are grouped by the departments after the change, losses by those before it. */
export function impactOf(before: Reach, after: Reach): Impact {
  const changed = before.differences(after);
  const [gained, lost] = [countOnlyIn(after, before, changed), countOnlyIn(before, after, changed)];
  return { gained: gained.total, lost: lost.total, gained_groups: gained.groups, lost_groups: lost.groups };
}

/** The members of one department that are in a circle, counted by the circle that they have in the other state. */
type Cohort = { department: string; size: number; byOtherCircle: Map<number, number> };

/** Counts the ordered pairs that `state` allows and `other` does not. */
function countOnlyIn(state: Reach, other: Reach, changed: Uint8Array): { total: number; groups: Group[] } {
  // First as if there were circles only...
  const changedCircles = new Set(state.circle.filter((_, agent) => changed[agent]));
  const circles = [...membersByCircle(state, (circle) => changedCircles.has(circle)).values()];
  let total = circles.reduce((sum, members) => sum + pairsWithin(cohortOf(members, state, other)), 0);

  // ...then correct that for each linked pair.
  const corrections = new Map<string, Map<string, number>>();
  const correct = (sender: number, target: number, amount: number): void => {
    total += amount;
    const row = corrections.get(state.department[sender]!) ?? new Map<string, number>();
    corrections.set(state.department[sender]!, row);
    addTo(row, state.department[target]!, amount);
  };
  state.eachLink((sender, target) => {
    if (!state.sharesCircle(sender, target) && !other.allows(sender, target)) correct(sender, target, 1);
  }, changed);
  other.eachLink((sender, target) => {
    if (state.sharesCircle(sender, target) && !other.sharesCircle(sender, target)) correct(sender, target, -1);
  }, changed);

  const groups: Group[] = [];
  for (const members of circles) {
    const departments = groupBy(members, (member) => state.department[member]!);
    const cohorts = likelyLargest([...departments.values()].map((group) => cohortOf(group, state, other)));
    for (const senders of cohorts) {
      const row = corrections.get(senders.department);
      for (const targets of cohorts) {
        const count = senders === targets ? pairsWithin(senders) : pairsAcross(senders, targets);
        const correction = row?.get(targets.department) ?? 0;
        groups.push({ from: senders.department, to: targets.department, count: count + correction });
        row?.delete(targets.department);
      }
    }
  }
  for (const [from, row] of corrections) for (const [to, count] of row) groups.push({ from, to, count });
  const largest = groups.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  return { total, groups: largest.slice(0, GROUPS_SHOWN) };
}

function membersByCircle(state: Reach, isWanted = (_circle: number) => true): Map<number, number[]> {
  const inCircles = state.members.filter((member) => state.circle[member]! >= 0 && isWanted(state.circle[member]!));
  return groupBy(inCircles, (member) => state.circle[member]!);
}

function cohortOf(members: number[], state: Reach, other: Reach): Cohort {
  const byOtherCircle = new Map<number, number>();
  for (const member of members) if (other.circle[member]! >= 0) addTo(byOtherCircle, other.circle[member]!);

  return { department: state.department[members[0]!]!, size: members.length, byOtherCircle };
}

function pairsWithin({ size, byOtherCircle }: Cohort): number {
  let pairs = size * (size - 1);
  for (const together of byOtherCircle.values()) pairs -= together * (together - 1);
  return pairs;
}

function pairsAcross(senders: Cohort, targets: Cohort): number {
  let pairs = senders.size * targets.size;
  for (const [circle, together] of senders.byOtherCircle) pairs -= together * (targets.byOtherCircle.get(circle) ?? 0);
  return pairs;
}

/** The largest cohorts, and those with the most members who are in no circle in the other state. */
function likelyLargest(cohorts: Cohort[]): Cohort[] {
  if (cohorts.length <= OPEN_CANDIDATES) return cohorts;
  const top = (weight: (cohort: Cohort) => number): Cohort[] =>
    cohorts
      .map((cohort) => ({ cohort, weight: weight(cohort) }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, OPEN_CANDIDATES)
      .map(({ cohort }) => cohort);
  const outsiders = ({ size, byOtherCircle }: Cohort): number =>
    [...byOtherCircle.values()].reduce((rest, together) => rest - together, size);
  return [...new Set([...top(({ size }) => size), ...top(outsiders)])];
}

export type PairFilter = { sender: (agent: number) => boolean; target: (agent: number) => boolean };

/** Names up to `limit` ordered pairs that `state` allows and `other`, if given, does not. */
export function pairsOnlyIn(state: Reach, other: Reach | null, filter: PairFilter, limit: number): Pair[] {
  const pairs: Pair[] = [];
  const consider = (sender: number, target: number): void => {
    if (pairs.length >= limit || sender === target || other?.allows(sender, target)) return;
    pairs.push([state.numbering.ids[sender]!, state.numbering.ids[target]!]);
  };
  state.eachLink((sender, target) => {
    if (!state.sharesCircle(sender, target) && filter.sender(sender) && filter.target(target)) consider(sender, target);
  });
  const otherCircle = (member: number): number => other?.circle[member] ?? -1;
  for (const members of membersByCircle(state).values()) {
    const targetGroups = groupBy(members.filter(filter.target), otherCircle);
    for (const sender of members.filter(filter.sender)) {
      for (const [circle, targets] of targetGroups) {
        if (pairs.length >= limit) return pairs;
        if (circle < 0 || circle !== otherCircle(sender)) for (const target of targets) consider(sender, target);
      }
    }
  }
  return pairs;
}
