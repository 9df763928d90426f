import { quote, type Text } from "@/lib/common/text";
import { nameResolver } from "@/lib/policy/names";
import type { Snapshot } from "./snapshot";

/** Finds the agents that a typed id, name or display name may mean, going by the files as they are now. */
export function agentResolver(snapshot: Snapshot): (typed: string) => string[] {
  return nameResolver(
    (id) => snapshot.has(id),
    () => snapshot.agents({ fresh: true }).values(),
  );
}

/** Why a name that matched nobody, or several, cannot be used. */
export function unresolvedName(name: string, matches: readonly string[]): { code: string; text: Text } {
  const [shown, listed] = [quote(name.slice(0, 200)), matches.slice(0, 20).join(", ")];
  if (matches.length === 0) {
    return {
      code: "unknown_agent",
      text: { en: `No employee is called ${shown}.`, zh: `沒有叫做 ${shown} 的 AI 員工。` },
    };
  }
  return {
    code: "ambiguous_name",
    text: { en: `${shown} could mean ${listed}; use the id.`, zh: `${shown} 可能是 ${listed}，請改用 ID。` },
  };
}
