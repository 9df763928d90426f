import type { Effects } from "@/lib/changes/effects";
import type { Notice } from "@/lib/changes/proposal";
import { groupBy } from "@/lib/common/collections";
import { boundAgent } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { Survey, violationIn } from "@/lib/policy/guardrails";
import { pairsOnlyIn } from "@/lib/policy/impact";
import type { Reach } from "@/lib/policy/reach";
import { readGuardrails } from "@/lib/store/guardrails";
import { agentsVisibleTo } from "@/lib/visibility";
import { ASSUMED } from "./list-guardrails";
import { guardrailRefusals, ruleWords } from "./words";

/** Refuses a change that adds a breaking pair, or that leaves a rule with nobody to be about. */
export async function checkGuardrails({ instance, actor }: Context, effects: Effects): Promise<void> {
  const rules = await readGuardrails(instance.db);
  if (rules.length === 0) return;
  const snapshot = instance.home.snapshot();
  // With no policy to go by nobody reaches anybody, so any move would pass now and break a rule once it is repaired.
  if (snapshot.rules.policy === null && reachesNobody(effects.reach(ASSUMED.never).after))
    throw guardrailRefusals.guardrails_untestable();
  // No guardrail stands in the way of a pause, and a paused agent's move is judged as it will be on resuming.
  const [violation] = [...groupBy(rules, ({ kind }) => kind)].flatMap(
    ([kind, some]) => violationIn(effects.reach({ ...ASSUMED[kind], resumed: true }), some) ?? [],
  );
  if (!violation) return;
  const { rule } = violation;
  if (boundAgent(actor) === undefined) {
    throw "pair" in violation
      ? guardrailRefusals.guardrail_broken({ kind: rule.kind, guardrail: rule, pair: violation.pair })
      : guardrailRefusals.guardrail_vacated({ guardrail: rule, party: violation.vacated });
  }
  // A rule's own words may name someone hidden, so managers and agents learn at most a pair that they can see.
  const sees = agentsVisibleTo(actor, snapshot);
  const isVisible = (id: string): boolean => sees(id) || !snapshot.has(id);
  const pair = "pair" in violation && violation.pair.every(isVisible) ? violation.pair : undefined;
  throw guardrailRefusals.guardrail_broken({ kind: rule.kind, pair });
}

/** No guardrail refuses a pause, so its review names those that it stops. */
export async function stoppedByPause({ db }: Instance, effects: Effects): Promise<Notice[]> {
  const rules = (await readGuardrails(db)).filter(({ kind }) => kind === "always");
  if (rules.length === 0) return [];
  const [before, after] = [new Survey(effects.reach().before, rules), new Survey(effects.reach().after, rules)];
  return rules
    .filter((rule) => after.breaches(rule, 1, before).length > 0)
    .map(ruleWords)
    .map(({ en, zh }) => ({
      code: "guardrail_stopped",
      text: { en: `The guardrail ${en} does not hold during this pause.`, zh: `暫停期間，護欄${zh}不會成立。` },
    }));
}

function reachesNobody(state: Reach): boolean {
  const everyone = (): boolean => true;
  return pairsOnlyIn(state, null, { sender: everyone, target: everyone }, 1).length === 0;
}

export async function departmentsInGuardrails(instance: Instance): Promise<string[]> {
  const parties = (await readGuardrails(instance.db)).flatMap(({ from, to }) => [from, to]);
  return parties.filter(({ type }) => type === "department").map(({ name }) => name);
}
