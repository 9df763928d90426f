import * as z from "zod";
import { addTo } from "@/lib/common/collections";
import type { Snapshot } from "@/lib/home/snapshot";
import { allowReason, type AllowReason } from "@/lib/policy/decide";
import { pairsOnlyIn } from "@/lib/policy/impact";
import { MATRIX_DEPARTMENTS, matrixOf, type Cell } from "@/lib/policy/matrix";
import { Numbering, Reach } from "@/lib/policy/reach";
import type { Policy } from "@/lib/policy/rules";
import { jsonInQuery } from "../json-in-query";
import { operation, OVERSEERS } from "../operation";

export type Matrix = {
  policy: Policy | null;
  /** The rows, and also the columns. `size` counts active agents. */
  departments: { name: string; size: number }[];
  cells: Cell[][];
  /** How many there are to choose from. */
  department_count: number;
};

/** Not separated by commas, since a department can hold any character. */
const departmentList = jsonInQuery(z.array(z.string()).min(1).max(MATRIX_DEPARTMENTS.most));

/** Leaves out agents that are not active, who can neither give nor take work but still link a reporting line. */
function activeReach(snapshot: Snapshot): Reach {
  const org = snapshot.requireOrg();
  const world = snapshot.forLists();
  const layout = { rules: snapshot.rules, org, ids: snapshot.ids().filter((id) => world.standingOf(id) === "active") };
  return new Reach(layout, new Numbering(layout));
}

export const getMatrix = operation({
  summary: "How many of each department may delegate to how many of each other, for the largest or the given ones",
  roles: OVERSEERS,
  input: z.strictObject({ departments: departmentList.optional() }),
  run({ runtime }, { departments }): Matrix {
    const snapshot = runtime.home.snapshot();
    const reach = activeReach(snapshot);
    const sizes = new Map<string, number>();
    for (const member of reach.members) addTo(sizes, reach.department[member]!);
    const bySize = [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)!);
    const names = [...new Set(departments ?? bySize.slice(0, MATRIX_DEPARTMENTS.usual))];
    return {
      policy: snapshot.rules.policy,
      departments: names.map((name) => ({ name, size: sizes.get(name) ?? 0 })),
      cells: matrixOf(reach, names),
      department_count: sizes.size,
    };
  },
});

export type MatrixName = { sender: string; target: string; reason: AllowReason };

export const getMatrixNames = operation({
  summary: "The senders and targets behind one cell of the matrix, each with the reason",
  roles: OVERSEERS,
  input: z.strictObject({
    from: z.string(),
    to: z.string(),
    limit: z.coerce.number().int().min(1).max(5000).default(1000),
  }),
  run({ runtime }, { from, to, limit }): Cell & { items: MatrixName[] } {
    const snapshot = runtime.home.snapshot();
    const [reach, world] = [activeReach(snapshot), snapshot.forLists()];
    const within = (department: string) => (agent: number) => reach.department[agent] === department;
    const pairs = pairsOnlyIn(reach, null, { sender: within(from), target: within(to) }, limit);
    return {
      ...matrixOf(reach, [...new Set([from, to])])[0]!.at(-1)!,
      items: pairs.flatMap(([sender, target]) => {
        const reason = allowReason(world, sender, target);
        return reason ? { sender, target, reason } : [];
      }),
    };
  },
});
