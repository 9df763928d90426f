import { newEnforcer, newModelFromString, DefaultRoleManager } from "casbin";
import { LIMITS } from "@/lib/common/limits";
import type { TestOrg } from "@/tests/support/org";

// Relations are role links and not policy lines, which is casbin's fast way: it evaluates the matcher once, not per line.
const MODEL = `
[request_definition]
r = sub, obj, dept
[policy_definition]
p = sub, obj
[role_definition]
g = _, _
g2 = _, _
g3 = _, _
[policy_effect]
e = some(where (p.eft == allow))
[matchers]
m = r.sub != r.obj && (g(r.obj, r.sub) || g(r.sub, r.obj) || g2(r.sub, r.dept) || g3(r.sub, r.obj))
`;

/** The department policy for one org, in casbin. */
export async function casbinFor({ agents, pairs = [] }: TestOrg): Promise<(sender: string, target: string) => boolean> {
  const enforcer = await newEnforcer(newModelFromString(MODEL));
  const departments = new Map(agents.map(({ id, department }) => [id, `department:${department ?? ""}`]));
  const links = [
    {
      name: "g",
      hops: LIMITS.hops,
      rules: agents.flatMap(({ id, reports_to }) => (reports_to ? [[id, reports_to]] : [])),
    },
    {
      name: "g2",
      hops: 1,
      rules: agents.flatMap(({ id, department }) => (department ? [[id, departments.get(id)!]] : [])),
    },
    { name: "g3", hops: 1, rules: [...pairs, ...pairs.map((pair) => pair.toReversed())] },
  ];
  for (const { name, hops, rules } of links) {
    enforcer.setNamedRoleManager(name, new DefaultRoleManager(hops));
    await enforcer.addNamedGroupingPolicies(name, rules);
  }
  return (sender, target) => enforcer.enforceSync(sender, target, departments.get(target));
}
