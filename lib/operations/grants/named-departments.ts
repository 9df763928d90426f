import { idsNamedBy, idsNamedByAny } from "@/lib/cedar/named-entities";
import type { Notice } from "@/lib/changes/proposal";
import { quote } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { orThrow } from "@/lib/files/watched";
import { grantRefusals } from "@/lib/gate/grant-refusals";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit } from "@/lib/policy/edits";
import { currentPolicies } from "./current-policies";

// A policy names a department by its text, so a change of departments can change who may do what.

/** Refuses a change that renames a department in effect, by moving all of its members, as `checkRename` would. */
export function checkRenames(instance: Instance, snapshot: Snapshot, edits: readonly Edit[]): void {
  const { org } = snapshot;
  // Where each agent that leaves a department goes: "" if to none, or out of the org.
  const moves = new Map<string, string>();
  for (const edit of edits) {
    if (edit.type === "row") moves.set(edit.id, edit.after?.department ?? "");
    else if (edit.type === "field" && edit.field === "department") moves.set(edit.id, edit.after);
  }
  if (!org) return;
  const membersOf = (name: string): string[] => org.membersOf(name).filter((id) => snapshot.has(id));
  const keepsSomeone = (name: string): boolean =>
    org.membersOf(name).some((id) => (moves.get(id) ?? name) === name && snapshot.has(id));

  for (const from of new Set([...moves.keys()].map((id) => org.departmentOf(id)))) {
    if (!from || keepsSomeone(from)) continue;
    const members = membersOf(from);
    for (const to of new Set(members.map((id) => moves.get(id)!))) {
      // One agent who joins colleagues elsewhere has changed jobs, which `policyNotices` points out.
      if (to !== "" && !(members.length === 1 && keepsSomeone(to))) checkRename(instance, from, to);
    }
  }
}

/** Refuses a new name that a policy about the old one does not know, since a forbid would then forbid nothing. */
export function checkRename(instance: Instance, from: string, to: string): void {
  for (const policy of orThrow(currentPolicies(instance)).policies) {
    const named = idsNamedBy(policy, "Department");
    if (named.includes(from) && !named.includes(to))
      throw grantRefusals.department_in_policy({ line: policy.line, from, to });
  }
}

/** One notice for each department that a policy names, and that a change puts agents in or takes them out of. */
export function policyNotices(instance: Instance, edits: readonly Edit[]): Notice[] {
  const touched = new Set(edits.flatMap(departmentsIn));
  const policies = touched.size > 0 ? (currentPolicies(instance).value?.policies ?? []) : [];
  const named = new Set(idsNamedByAny(policies, "Department"));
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
