import type { Snapshot } from "@/lib/home/snapshot";
import { Survey, type Party } from "@/lib/policy/guardrails";
import { Numbering, Reach } from "@/lib/policy/reach";
import type { Pair } from "@/lib/policy/rules";
import { readGuardrails, type StoredGuardrail } from "@/lib/store/guardrails";
import { noInput, operation, OVERSEERS } from "../operation";
import { revisionOf } from "../revision";

const EXAMPLES = 10;

export type JudgedGuardrail = StoredGuardrail & {
  /** `vacant`: a side stands for nobody. `unknown`: the org or the policy cannot be read. */
  state: "holds" | "broken" | "vacant" | "unknown";
  vacancy: Party | null;
  /** The ordered pairs that the rule is about, and how many of them break it. */
  pairs: number;
  breaking: number;
  examples: Pair[];
  revision: string;
};

export function judgeGuardrails(snapshot: Snapshot, rules: readonly StoredGuardrail[]): JudgedGuardrail[] {
  if (rules.length === 0) return [];
  const layout = snapshot.layout();
  const survey = new Survey(new Reach(layout, new Numbering(layout)), rules);
  return rules.map((rule) => {
    const untested = { ...rule, revision: revisionOf(rule), vacancy: null, pairs: 0, breaking: 0, examples: [] };
    if (!layout.org || !layout.rules.policy) return { ...untested, state: "unknown" };
    const vacancy = survey.vacancy(rule) ?? outOfService(snapshot, rule);
    if (vacancy) return { ...untested, state: "vacant", vacancy };
    const examples = survey.breaches(rule, EXAMPLES);
    return { ...untested, ...survey.tally(rule), examples, state: examples.length > 0 ? "broken" : "holds" };
  });
}

/** DuDuClaw removes an agent by its status alone, and work that must get through is stopped by a pause too. */
function outOfService(snapshot: Snapshot, { kind, from, to }: StoredGuardrail): Party | undefined {
  return [from, to].find(({ type, name }) => {
    const status = type === "agent" ? snapshot.agent(name)?.status : "active";
    return kind === "always" ? status !== "active" : status === "deleted";
  });
}

export const listGuardrails = operation({
  summary: "Every guardrail, with whether it holds and the pairs that break it",
  roles: OVERSEERS,
  input: noInput,
  run: async ({ runtime }) => ({ items: judgeGuardrails(runtime.home.snapshot(), await readGuardrails(runtime.db)) }),
});
