import { lazy } from "@/lib/common/collections";
import { noInput, operation, OVERSEERS } from "@/lib/core/operation";
import { revisionOf } from "@/lib/core/revision";
import { layoutOf, type Assumptions } from "@/lib/home/org-state";
import type { Snapshot } from "@/lib/home/snapshot";
import { Survey, type Guardrail, type Party } from "@/lib/policy/guardrails";
import { reachOf } from "@/lib/policy/reach";
import type { Pair } from "@/lib/policy/rules";
import { readGuardrails, type StoredGuardrail } from "@/lib/store/guardrails";

const EXAMPLES = 10;

export type JudgedGuardrail = StoredGuardrail & {
  /** `vacant`: a side stands for nobody. `unknown`: the org, the policy or the Cedar policies cannot be read. */
  state: "holds" | "broken" | "vacant" | "unknown";
  vacancy: Party | null;
  /** The ordered pairs that the rule is about, and how many of them break it. */
  pairs: number;
  breaking: number;
  examples: Pair[];
  revision: string;
};

/** What must never get through may not rely on a pause, or on a forbid that holds only for some times or requests. */
export const ASSUMED: Record<Guardrail["kind"], Assumptions> = {
  never: { resumed: true, forbids: "lasting" },
  always: {},
};

export function judgeGuardrails(snapshot: Snapshot, rules: readonly StoredGuardrail[]): JudgedGuardrail[] {
  if (rules.length === 0) return [];
  const state = snapshot.state();
  const surveyFor = (kind: Guardrail["kind"]) => lazy(() => new Survey(reachOf(layoutOf(state, ASSUMED[kind])), rules));
  const surveys = { never: surveyFor("never"), always: surveyFor("always") };
  return rules.map((rule) => {
    const untested = { ...rule, revision: revisionOf(rule), vacancy: null, pairs: 0, breaking: 0, examples: [] };
    if (!state.org || !state.rules.policy || !state.policies.forbidding()) return { ...untested, state: "unknown" };
    const survey = surveys[rule.kind]();
    const vacancy = survey.vacancy(rule) ?? outOfService(snapshot, rule);
    if (vacancy) return { ...untested, state: "vacant", vacancy };
    const examples = survey.breaches(rule, EXAMPLES);
    return { ...untested, ...survey.tally(rule), examples, state: examples.length > 0 ? "broken" : "holds" };
  });
}

/** Work that must get through is stopped by a pause too. */
function outOfService(snapshot: Snapshot, { kind, from, to }: StoredGuardrail): Party | undefined {
  return [from, to].find(
    ({ type, name }) => kind === "always" && type === "agent" && snapshot.standingOf(name) !== "active",
  );
}

export const listGuardrails = operation({
  route: "GET /api/guardrails",
  summary: "Every guardrail, with whether it holds and the pairs that break it",
  roles: OVERSEERS,
  input: noInput,
  run: async ({ instance }) => ({
    items: judgeGuardrails(instance.home.snapshot(), await readGuardrails(instance.db)),
  }),
});
