import * as z from "zod";
import { sentences, type Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, resolveTarget, type Decision, type Evidence } from "@/lib/policy/decide";
import { causeOf, describeFix, fixesFor, type Fix } from "@/lib/policy/explain";
import { boundAgent } from "../actor";
import { operation, PEOPLE, type Context } from "../operation";
import { sightOf, visibleAgent } from "../sight";
import { configFindings } from "./config-findings";

export type Explanation = Decision & { message: string; fixes: (Fix & { message: string })[] };

export const checkDelegation = operation({
  summary: "Whether one agent may delegate to another, why, and the smallest fixes. A question, so nothing is audited",
  roles: PEOPLE,
  input: z.strictObject({ from: z.string(), to: z.string() }),
  run(context, { from, to }): Explanation {
    const { actor, runtime, t } = context;
    const snapshot = runtime.home.snapshot();
    if (boundAgent(actor))
      for (const id of [from.trim(), resolveTarget(snapshot, to)]) visibleAgent(actor, snapshot, id);
    const sees = sightOf(actor, snapshot);
    const decision = decide(snapshot, from, to);
    const shown = { ...decision, evidence: maskPath(decision.evidence, sees) };
    const fixes = fixesFor(snapshot, decision).filter((fix) => fix.kind !== "through_manager" || sees(fix.manager));
    return {
      ...shown,
      message: t(sentences([causeOf(shown), ...underlyingCause(context, snapshot, decision)])),
      fixes: fixes.map((fix) => ({ ...fix, message: t(describeFix(fix)) })),
    };
  },
});

function maskPath(evidence: Evidence, sees: (id: string) => boolean): Evidence {
  return evidence.path ? { ...evidence, path: evidence.path.map((id) => (sees(id) ? id : "…")) } : evidence;
}

const FILE_FINDINGS: Partial<Record<Decision["reason"], string[]>> = {
  config_unavailable: ["config_unreadable", "unknown_policy"],
  org_unavailable: ["org_missing", "org_unreadable"],
  unknown_agent: ["org_missing", "org_unreadable"],
};

/** What is wrong with the file behind a denial. */
function underlyingCause({ actor }: Context, snapshot: Snapshot, { reason, evidence }: Decision): Text[] {
  if (boundAgent(actor)) return [];
  if (reason === "agent_inactive") {
    const { value, problem } = snapshot.profile(evidence.agent!);
    return [problem?.text ?? { en: `Its status is ${value?.status}.`, zh: `它的狀態是 ${value?.status}。` }];
  }
  const codes = FILE_FINDINGS[reason];
  return codes ? configFindings(snapshot).flatMap(({ code, text }) => (codes.includes(code) ? [text] : [])) : [];
}
