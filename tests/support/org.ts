import type { Pair } from "@/lib/policy/rules";

export type TestAgent = {
  id: string;
  reports_to?: string;
  department?: string;
  display_name?: string;
  role?: string;
  status?: string;
};
export type TestOrg = { agents: TestAgent[]; pairs?: Pair[]; policy?: string };

/** ceo → sales-lead → ann, bob → intern (below ann); ceo → ops-lead → cho. `ann` and `cho` may not delegate to each other. */
export const SMALL_ORG: TestOrg = {
  agents: [
    { id: "ceo", display_name: "Chief", role: "main" },
    { id: "sales-lead", display_name: "Sales Lead", reports_to: "ceo", department: "sales" },
    { id: "ann", display_name: "Ann", reports_to: "sales-lead", department: "sales" },
    { id: "bob", display_name: "Bob", reports_to: "sales-lead", department: "sales" },
    { id: "intern", display_name: "Intern", reports_to: "ann" },
    { id: "ops-lead", display_name: "Ops Lead", reports_to: "ceo", department: "ops" },
    { id: "cho", display_name: "小周", reports_to: "ops-lead", department: "ops" },
  ],
};

/** How agent number `index` (from 1) is placed, by the number of its manager. */
export const SHAPES = {
  balanced: (index: number) => ({ manager: Math.floor((index - 1) / 5), department: `dept-${Math.floor(index / 25)}` }),
  flat: (index: number) => ({ manager: index % 2 ? 0 : Math.floor((index - 1) / 5), department: `dept-${index % 40}` }),
  deep: (index: number) => ({ manager: index % 20 === 1 ? 0 : index - 1, department: `dept-${index % 40}` }),
  "one-department": (index: number) => ({ manager: Math.floor((index - 1) / 5), department: "everyone" }),
  "many-departments": (index: number) => ({ manager: Math.floor((index - 1) / 5), department: `dept-${index >> 1}` }),
};
export type Shape = keyof typeof SHAPES;

const NAMES = ["Planner", "Reviewer", "Écrivain", "客服", "Analyst", "倉管", "Courier"];

/** `agent-0` at the top of `agent-1`, `agent-2`…, with a pair for every five agents, up to 200. */
export function generateOrg(size: number, shape: Shape = "balanced"): TestOrg {
  const agents = Array.from({ length: size }, (_, index): TestAgent => {
    const named = { id: `agent-${index}`, display_name: `${NAMES[index % NAMES.length]} ${index}` };
    if (index === 0) return { ...named, role: "main" };
    const { manager, department } = SHAPES[shape](index);
    return { ...named, reports_to: `agent-${manager}`, department };
  });
  const pairs = Array.from({ length: Math.min(200, Math.floor(size / 5)) }, (_, index): Pair => [
    `agent-${1 + index}`,
    `agent-${size - 1 - 2 * index}`,
  ]);
  return { agents, pairs };
}
