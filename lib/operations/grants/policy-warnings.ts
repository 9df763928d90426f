import { quote, type Text } from "@/lib/common/text";
import { idsNamedBy } from "@/lib/cedar/named-entities";
import type { PolicySet } from "@/lib/cedar/policy-set";
import type { Snapshot } from "@/lib/home/snapshot";

export type PolicyWarning = { line: number; text: Text };

/** Names that match nothing in the org. In a forbid, such a slip silently forbids nothing. */
export function policyWarnings(snapshot: Snapshot, set: PolicySet): PolicyWarning[] {
  const { org } = snapshot;
  if (!org) return [];
  return set.policies.flatMap((policy) => {
    const agents = idsNamedBy(policy, "Agent").filter((id) => snapshot.standingOf(id) === "missing");
    const departments = idsNamedBy(policy, "Department").filter((name) => !org.hasDepartment(name));
    const misspelt = ["agent", "department", "action"].filter((type) => idsNamedBy(policy, type).length > 0);
    const texts = [
      ...agents.map((id) => ({ en: `There is no employee ${quote(id)}.`, zh: `沒有 ${quote(id)} 這位 AI 員工。` })),
      ...departments.map((name) => ({
        en: `Nobody is in the department ${quote(name)}.`,
        zh: `部門 ${quote(name)} 沒有任何成員。`,
      })),
      ...misspelt.map((type) => ({
        en: `The type ${type} matches nothing: it starts with a capital letter.`,
        zh: `型別 ${type} 不會符合任何對象，開頭字母必須大寫。`,
      })),
    ];
    return texts.map((text) => ({ line: policy.line, text }));
  });
}
