import { idsNamedByAny } from "@/lib/cedar/named-entities";
import type { Governed } from "@/lib/changes/hooks";
import type { Instance } from "@/lib/core/instance";
import { refusalOf } from "@/lib/gate/grant-refusals";
import { deny } from "@/lib/grants/verdict";
import { currentPolicies } from "./current-policies";

/** Refuses while the file is broken, since it could name anyone. The refusal quotes none of it. */
export function namedByPolicies(instance: Instance): Governed {
  const set = currentPolicies(instance).value;
  if (!set) throw refusalOf({ ...deny.policies_unavailable(), passing: true });
  const named = (type: string): Set<string> => new Set(idsNamedByAny(set.policies, type));
  return { agents: named("Agent"), departments: named("Department") };
}
