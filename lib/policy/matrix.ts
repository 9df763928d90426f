import { groupBy } from "@/lib/common/collections";
import { Circles, countRoutes } from "./cohorts";
import type { Reach } from "./reach";

/** How many departments a matrix shows when none are chosen, and at most. */
export const MATRIX_DEPARTMENTS = { usual: 12, most: 30 };

/** `allowed` of the `possible` ordered pairs from one department to another may delegate. */
export type Cell = { allowed: number; possible: number };

/** A row of cells per sending department, in the given order; "" stands for no department. */
export function matrixOf(reach: Reach, departments: readonly string[]): Cell[][] {
  const members = groupBy(reach.members, (member) => reach.department[member]!);
  const teams = departments.map((department) => {
    const agents = members.get(department) ?? [];
    return { agents, circles: new Circles(agents, [reach]) };
  });
  const cells = teams.map((senders) =>
    teams.map((targets): Cell => ({
      allowed: senders.circles.sumTo(targets.circles),
      possible: countRoutes(senders.agents, targets.agents),
    })),
  );

  const places = new Map(departments.map((department, place) => [department, place]));
  const placeOf = reach.department.map((department) => places.get(department));
  reach.eachLink((sender, target) => {
    const [row, column] = [placeOf[sender], placeOf[target]];
    if (row !== undefined && column !== undefined) cells[row]![column]!.allowed++;
  });
  return cells;
}
