import type { Runtime } from "../runtime";

export type Named = { agents: ReadonlySet<string>; departments: ReadonlySet<string> };

export async function namedByPolicies(_runtime: Runtime): Promise<Named> {
  return { agents: new Set(), departments: new Set() };
}
