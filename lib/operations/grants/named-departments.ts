import { quote } from "@/lib/common/text";
import { idsNamedBy } from "@/lib/cedar/named-entities";
import { orThrow } from "@/lib/home/watched";
import type { Edit } from "@/lib/policy/edits";
import type { Notice } from "../changes/proposal";
import type { Runtime } from "../runtime";
import { currentPolicies } from "./current-policies";
import { grantRefusals } from "./refusals";

// A policy names a department by its text, so a change of departments can change who may do what.

/** Refuses a new name that a policy about the old one does not know, since a forbid would then forbid nothing. */
export function checkRename(runtime: Runtime, from: string, to: string): void {
  for (const policy of orThrow(currentPolicies(runtime)).policies) {
    const named = idsNamedBy(policy, "Department");
    if (named.includes(from) && !named.includes(to))
      throw grantRefusals.department_in_policy({ line: policy.line, from, to });
  }
}

/** One notice for each department that a policy names, and that a change puts agents in or takes them out of. */
export function policyNotices(runtime: Runtime, edits: readonly Edit[]): Notice[] {
  const touched = new Set(edits.flatMap(departmentsIn));
  const policies = touched.size > 0 ? (currentPolicies(runtime).value?.policies ?? []) : [];
  const named = new Set(policies.flatMap((policy) => idsNamedBy(policy, "Department")));
  return [...named]
    .filter((name) => touched.has(name))
    .map((name) => ({
      code: "policy_department",
      text: {
        en: `A Cedar policy names the department ${quote(name)}, so joining or leaving it also changes what an employee may do.`,
        zh: `有權限政策指名部門 ${quote(name)}，因此調入或調出也會改變 AI 員工能做的事。`,
      },
    }));
}

function departmentsIn(edit: Edit): string[] {
  if (edit.type === "row") return edit.after ? [edit.after.department] : [];
  return edit.type === "field" && edit.field === "department" ? [edit.before, edit.after] : [];
}
