import * as z from "zod";
import { addTo } from "@/lib/common/collections";
import { jsonInQuery } from "@/lib/core/json-in-query";
import { operation, OVERSEERS } from "@/lib/core/operation";
import { layoutOf, worldOf, type OrgState } from "@/lib/home/org-state";
import { uncountedForbids } from "@/lib/operations/grants/uncounted-forbids";
import { decide, type AllowReason } from "@/lib/policy/decide";
import { POLICIES_UNAVAILABLE } from "@/lib/policy/explain";
import { pairsOnlyIn } from "@/lib/policy/impact";
import { MATRIX_DEPARTMENTS, matrixOf, type Cell } from "@/lib/policy/matrix";
import { reachOf, type Reach } from "@/lib/policy/reach";
import type { Policy } from "@/lib/policy/rules";

export type Matrix = {
  policy: Policy | null;
  /** The rows, and also the columns. `size` counts active agents. */
  departments: { name: string; size: number }[];
  cells: Cell[][];
  /** How many there are to choose from. */
  department_count: number;
  /** What the cells cannot show of the Cedar policies. */
  notes: string[];
};

/** Not separated by commas, since a department can hold any character. */
const departmentList = jsonInQuery(z.array(z.string()).min(1).max(MATRIX_DEPARTMENTS.most));

/** Leaves out agents that are not active, who can neither give nor take work but still link a reporting line. */
function activeReach(state: OrgState): Reach {
  return reachOf(layoutOf({ ...state, ids: state.ids.filter((id) => state.statusOf(id) === "active") }));
}

export const getMatrix = operation({
  route: "GET /api/matrix",
  summary: "How many of each department may delegate to how many of each other, for the largest or the given ones",
  roles: OVERSEERS,
  input: z.strictObject({ departments: departmentList.optional() }),
  run({ instance, t }, { departments }): Matrix {
    const snapshot = instance.home.snapshot();
    snapshot.requireOrg();
    const state = snapshot.state();
    const reach = activeReach(state);
    const forbids = state.policies.forbidding();
    const sizes = new Map<string, number>();
    for (const member of reach.members) addTo(sizes, reach.department[member]!);
    const bySize = [...sizes.keys()].sort((a, b) => sizes.get(b)! - sizes.get(a)!);
    const names = [...new Set(departments ?? bySize.slice(0, MATRIX_DEPARTMENTS.usual))];
    return {
      policy: snapshot.rules.policy,
      departments: names.map((name) => ({ name, size: sizes.get(name) ?? 0 })),
      cells: matrixOf(reach, names),
      department_count: sizes.size,
      notes: (forbids ? uncountedForbids(forbids) : [POLICIES_UNAVAILABLE]).map(t),
    };
  },
});

export type MatrixName = { sender: string; target: string; reason: AllowReason };

export const getMatrixNames = operation({
  route: "GET /api/matrix/names",
  summary: "The senders and targets behind one cell of the matrix, each with the reason",
  roles: OVERSEERS,
  input: z.strictObject({
    from: z.string(),
    to: z.string(),
    limit: z.coerce.number().int().min(1).max(5000).default(1000),
  }),
  run({ instance }, { from, to, limit }): Cell & { items: MatrixName[] } {
    const snapshot = instance.home.snapshot();
    snapshot.requireOrg();
    const state = snapshot.state();
    const [reach, world] = [activeReach(state), worldOf(state)];
    const within = (department: string) => (agent: number) => reach.department[agent] === department;
    const pairs = pairsOnlyIn(reach, null, { sender: within(from), target: within(to) }, limit);
    return {
      ...matrixOf(reach, [...new Set([from, to])])[0]!.at(-1)!,
      items: pairs.flatMap(([sender, target]) => {
        const { allowed, reason } = decide(world, sender, target);
        return allowed ? { sender, target, reason } : [];
      }),
    };
  },
});
