import * as z from "zod";
import { countAllowed } from "@/lib/audit/count-allowed";
import { pacer } from "@/lib/common/pacer";
import { operation, parseInput, type Context } from "@/lib/core/operation";
import { requireScope } from "@/lib/core/scope";
import { attempt } from "@/lib/files/watched";
import type { Verdict } from "@/lib/grants/verdict";
import { RESTRICTIONS } from "@/lib/policy/explain";
import { judgeFor } from "./judge";
import { requireOwnSubject } from "./own-questions";
import { ASKERS, question, type Question } from "./question";
import { recordDenials, type Denial } from "./record-denials";
import { accessRefusals } from "./refusals";

const BATCH_LIMIT = 1000;
/** The decision at which each semantic ends a batch. */
const STOPS_AT = { execute_all: undefined, deny_on_first_deny: false, permit_on_first_permit: true };

export type Evaluation = {
  decision: boolean;
  context: { reason: string; message?: string; policies?: string[]; error?: { status: 400 | 403; message: string } };
};

export const evaluateAccess = operation({
  summary: "Whether a subject may take an action on a resource. A denial is audited",
  roles: ASKERS,
  input: question,
  run(context, asked) {
    requireScope(context, "decide");
    return evaluate(context, asked);
  },
});

export const evaluateBatch = operation({
  summary: "Several evaluations, in order. The top-level subject, action, resource and context are their defaults",
  roles: ASKERS,
  input: z.looseObject({
    evaluations: z.array(z.looseObject({})).nullish(),
    options: z
      .object({ evaluations_semantic: z.enum(Object.keys(STOPS_AT) as (keyof typeof STOPS_AT)[]).nullish() })
      .nullish(),
  }),
  async run(context, { evaluations: items, options, ...defaults }) {
    requireScope(context, "decide");
    if (!items?.length) return evaluate(context, parseInput(question, defaults));
    if (items.length > BATCH_LIMIT) throw accessRefusals.too_many_evaluations({ limit: BATCH_LIMIT });

    const judge = await judgeFor(context, [defaults, ...items]);
    const pace = pacer();
    const evaluations: Evaluation[] = [];
    const denials: Denial[] = [];
    for (const item of items) {
      const { value: asked, problem } = attempt(() => {
        const parsed = parseInput(question, withDefaults(item, defaults));
        requireOwnSubject(context.actor, parsed.subject);
        return parsed;
      });
      if (problem) {
        const error = { status: problem.status === 403 ? 403 : 400, message: context.t(problem.text) } as const;
        evaluations.push({ decision: false, context: { reason: problem.code, error } });
      } else {
        const verdict = judge(asked);
        if (!verdict.allowed) denials.push({ question: asked, verdict });
        else if (verdict.handOver) countAllowed(context.instance.dir, verdict.handOver);
        evaluations.push(show(verdict));
      }
      if (evaluations.at(-1)!.decision === STOPS_AT[options?.evaluations_semantic ?? "execute_all"]) break;
      await pace();
    }
    await recordDenials(context, denials);
    return { evaluations };
  },
});

async function evaluate(context: Context, asked: Question): Promise<Evaluation> {
  requireOwnSubject(context.actor, asked.subject);
  const verdict = (await judgeFor(context, [asked]))(asked);
  if (!verdict.allowed) await recordDenials(context, [{ question: asked, verdict }]);
  else if (verdict.handOver) countAllowed(context.instance.dir, verdict.handOver);
  return show(verdict);
}

/** A null counts as absent, or a client that writes out its empty fields would lose the batch's grant. */
function withDefaults(item: Record<string, unknown>, defaults: Record<string, unknown>): object {
  return Object.fromEntries(Object.keys(question.shape).map((key) => [key, item[key] ?? defaults[key]]));
}

/** The reason says all there is to say about a hand-over that relations settled. */
function show({ allowed, reason, text, policies, handOver }: Verdict): Evaluation {
  if (handOver && !RESTRICTIONS.includes(handOver.reason)) return { decision: allowed, context: { reason } };
  return { decision: allowed, context: { reason, message: text.en, policies: policies.map(({ id }) => id) } };
}
