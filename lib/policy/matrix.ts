import { groupBy } from "@/lib/common/collections";
import type { Reach } from "./reach";

/** How many departments a matrix shows when none are chosen, and at most. */
export const MATRIX_DEPARTMENTS = { usual: 12, most: 30 };

/** `allowed` of the `possible` ordered pairs from one department to another may delegate. */
export type Cell = { allowed: number; possible: number };

/** A row of cells per sending department, in the given order; "" stands for no department. */
export function matrixOf(reach: Reach, departments: readonly string[]): Cell[][] {
  const members = groupBy(reach.members, (member) => reach.department[member]!);
  const teams = departments.map((department) => members.get(department) ?? []);
  // A circle holds whole departments, so one member speaks for all.
  const cells = teams.map((senders) =>
    teams.map((targets): Cell => {
      const possible = senders.length * (targets.length - (senders === targets ? 1 : 0));
      if (possible <= 0) return { allowed: 0, possible: 0 };
      return { allowed: reach.sharesCircle(senders[0]!, targets[0]!) ? possible : 0, possible };
    }),
  );

  const places = new Map(departments.map((department, place) => [department, place]));
  const placeOf = reach.department.map((department) => places.get(department));
  reach.eachLink((sender, target) => {
    const [row, column] = [placeOf[sender], placeOf[target]];
    if (row === undefined || column === undefined || reach.sharesCircle(sender, target)) return;
    cells[row]![column]!.allowed++;
  });
  return cells;
}
