import * as z from "zod";
import { sentences, type Text } from "@/lib/common/text";
import { boundAgent } from "@/lib/core/actor";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { capabilityDenial } from "@/lib/grants/capabilities";
import { agentResolver } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { describeSuspension } from "@/lib/home/suspension";
import { whySeparated } from "@/lib/operations/guardrails/separation";
import { decide, resolveTarget, type Decision, type Evidence } from "@/lib/policy/decide";
import { causeOf, describeFix, fixesFor, type Fix } from "@/lib/policy/explain";
import { agentsVisibleTo, visibleAgent } from "@/lib/visibility";
import { configFindings } from "./config-findings";

export type Explanation = Decision & { message: string; fixes: (Fix & { message: string })[] };

export const checkDelegation = operation({
  route: "GET /api/check",
  summary: "Whether one agent may delegate to another, why, and the smallest fixes. A question, so nothing is audited",
  roles: PEOPLE,
  input: z.strictObject({ from: z.string(), to: z.string() }),
  async run(context, { from, to }): Promise<Explanation> {
    const { actor, instance, t } = context;
    const snapshot = instance.home.snapshot();
    if (boundAgent(actor))
      for (const id of [from.trim(), resolveTarget(snapshot, to)]) visibleAgent(actor, snapshot, id);
    const sees = agentsVisibleTo(actor, snapshot);
    const decision = decide(snapshot, from, to);
    const shown = { ...decision, evidence: maskPath(decision.evidence, sees) };
    const offered = fixesFor(snapshot, decision);
    const apart = offered.length > 0 ? await whySeparated(context, snapshot, [decision.sender, decision.target]) : [];
    const fixes = offered.filter((fix) => (fix.kind === "through_manager" ? sees(fix.manager) : apart.length === 0));
    return {
      ...shown,
      message: t(sentences([causeOf(shown), ...underlyingCause(context, snapshot, decision), ...apart])),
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

/** What lies behind a denial: a broken file, an id typed loosely, or an agent that org.toml lacks. */
function underlyingCause({ actor }: Context, snapshot: Snapshot, decision: Decision): Text[] {
  if (boundAgent(actor)) return [];
  const { reason, evidence, sender, target } = decision;
  if (decision.allowed) return withoutTool(snapshot, sender);
  if (reason === "agent_inactive") {
    const suspension = snapshot.suspensionOf(evidence.agent!);
    if (suspension) return [describeSuspension(evidence.agent!, suspension)];
    const { value, problem } = snapshot.profile(evidence.agent!);
    return [problem?.text ?? { en: `Its status is ${value?.status}.`, zh: `它的狀態是 ${value?.status}。` }];
  }
  if (reason === "unknown_agent" && snapshot.org) {
    const meant = agentResolver(snapshot)(evidence.agent!);
    return meant.length === 1 ? [{ en: `Did you mean ${meant[0]}?`, zh: `是否應為 ${meant[0]}？` }] : [];
  }
  if (reason === "missing_department" || reason === "no_hierarchy_relation")
    return notPlaced([sender, target].filter((id) => !snapshot.org?.rows.has(id)));
  const codes = FILE_FINDINGS[reason];
  return codes ? configFindings(snapshot).flatMap(({ code, text }) => (codes.includes(code) ? [text] : [])) : [];
}

/** The rules allow the hand-over on any channel, but the sender's own lists may keep it from the usual one. */
function withoutTool(snapshot: Snapshot, sender: string): Text[] {
  const denial = capabilityDenial(sender, snapshot.profile(sender), { tool: "send_to_agent", args: {} }, false);
  return denial ? [denial.text] : [];
}

function notPlaced(ids: readonly string[]): Text[] {
  const text = {
    en: `org.toml has no row for ${ids.join(" or ")}, and a placement in agent.toml counts only once it is adopted (orgate org sync).`,
    zh: `org.toml 中沒有 ${ids.join(" 與 ")}，而 agent.toml 中的主管與部門要納入組織（orgate org sync）後才算數。`,
  };
  return ids.length > 0 ? [text] : [];
}
