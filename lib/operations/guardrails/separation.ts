import type { Text } from "@/lib/common/text";
import { boundAgent } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { keepsApart } from "@/lib/policy/guardrails";
import type { Pair } from "@/lib/policy/rules";
import { readGuardrails } from "@/lib/store/guardrails";
import { ruleWords } from "./words";

/** Names the guardrail, if any, that would refuse a pair or a shared department for two agents. */
export async function whySeparated({ instance, actor }: Context, snapshot: Snapshot, pair: Pair): Promise<Text[]> {
  if (!instance.hasDatabase()) return [];
  // This only adds advice to a verdict, which must not depend on the database. Doctor reports a damaged one.
  const rules = await (async () => readGuardrails(instance.db))().catch(() => []);
  const rule = rules.find((each) => keepsApart(each, snapshot.requireOrg(), pair));
  if (!rule) return [];
  // A rule's own words may name someone whom a manager cannot see.
  if (boundAgent(actor)) return [{ en: "A guardrail keeps them apart.", zh: "有護欄禁止兩者互相委派。" }];
  const { en, zh } = ruleWords(rule);
  return [{ en: `The guardrail ${en} keeps them apart.`, zh: `護欄${zh}禁止兩者互相委派。` }];
}
