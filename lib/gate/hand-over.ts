import { logDenial, logHandOver, type Attempt } from "@/lib/audit/hand-overs";
import { isRefusal, Refusal } from "@/lib/common/refusal";
import { verbatim } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { decide, type Circumstances, type Decision, resolveTarget, type World } from "@/lib/policy/decide";
import { denialForAgent } from "@/lib/policy/explain";
import { A2A_CLIENT, EVERY_AGENT } from "@/lib/policy/ids";
import { WORK_LIMITS } from "@/lib/policy/work";
import type { Lineage } from "@/lib/store/work";
import { agentsVisibleTo } from "@/lib/visibility";
import { grantForWork } from "./grant-for-work";
import { runGrantOf } from "./issue-grant";
import { lineageOf } from "./lineage";
import { objectionIn, objectionOf, type Objection } from "./objection";
import { workRefusals } from "./work-refusals";

type HandOver = { sender: string; target: string } & Omit<Circumstances, "facts">;

export type HandOverRequest = HandOver & {
  /** A grant that the sender attached. */
  grant?: string;
  /** The work was under a grant, which passing it on must not shed. */
  needsGrant?: boolean;
  /** How deep the work is already, if the sender is passing on its own task. */
  depth?: number;
};
export type Pass = { sender: string; target: string } & Lineage;

/** Who work from this caller is from: an agent is itself, and a person is the given system sender. */
export function senderOf({ actor }: Context, forPeople: "dashboard" | "cron" = "dashboard"): string {
  return actor.role === "agent" ? actor.agent : forPeople;
}

/** Who work is for. If nobody is named, an agent's is its own and a person's is nobody's. */
export function targetOf({ actor }: Context, named: string | undefined): string {
  return named ?? (actor.role === "agent" ? actor.agent : "");
}

/**
 * The gate that every hand-over passes. If all the requests are allowed, `accept` stores the work and each is logged.
 * Otherwise nothing is stored, and the attempt leaves one audit row.
 */
export async function handOver<Result>(
  context: Context,
  path: string,
  requests: readonly HandOverRequest[],
  accept: (passes: Pass[]) => Promise<Result>,
): Promise<Result> {
  const decisions: Decision[] = [];
  for (const request of requests) decisions.push(await requireAllowed(context, path, request));

  const lineage = lineageOf(context);
  const passes: Pass[] = [];
  for (const [index, decision] of decisions.entries()) {
    const pass = await passFor(context, lineage, decision, requests[index]!).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return refuse(context, path, decision, objectionOf(error));
    });
    passes.push(pass);
  }

  const result = await accept(passes).catch(loggingFullQueue(context, path, decisions[0]!));
  for (const decision of decisions)
    if (decision.reason !== "own_work") await logHandOver(context, attemptOf(path, decision));
  return result;
}

/**
 * The gate's first half, for acts that need the right to delegate but pass on no work.
 * Give `ifHidden` when the caller did not type the target, so that a manager is not told a hidden name.
 */
export async function requireAllowed(
  context: Context,
  path: string,
  asked: HandOver,
  ifHidden?: Refusal,
): Promise<Decision> {
  const { instance, actor } = context;
  const snapshot = instance.home.snapshot();
  const { sender, target, mayBeSelf, permission } = asked;
  const grant = sender === senderOf(context) ? runGrantOf(actor) : undefined;
  const decision = decide(snapshot, sender, target, { mayBeSelf, permission, facts: grant ? { grant } : undefined });
  if (actor.role === "manager" && !agentsVisibleTo(actor, snapshot)(decision.target))
    return refuse(context, path, decision, objectionOf(ifHidden ?? refusals.not_found({ id: target })));
  if (isBeyondToken(actor, snapshot, decision))
    return refuse(context, path, decision, objectionOf(workRefusals.beyond_token({ id: target })));
  const objection = objectionIn(decision);
  if (!objection) return decision;
  // The words echo what was typed, or a refused `default` would name a hidden agent.
  return refuse(context, path, decision, objection, target);
}

/** This comes before the decision's own reason, which would tell an outsider who exists and who is paused. */
function isBeyondToken(actor: Actor, world: World, { sender, target, reason }: Decision): boolean {
  if (actor.role !== "service" || sender !== A2A_CLIENT || reason === "a2a_not_trusted") return false;
  return !actor.reaches.some((id) => id === EVERY_AGENT || resolveTarget(world, id) === target);
}

/** Logs the one row of a refused attempt, and throws what the caller may be told of it. */
export async function refuse(
  context: Context,
  path: string,
  decision: Decision,
  { reason, cause, refusal }: Objection,
  typed: string = decision.target,
): Promise<never> {
  await logDenial(context, { ...attemptOf(path, decision), reason, cause });
  if (refusal) throw refusal;
  if (context.actor.role === "agent") {
    const words = denialForAgent(context.instance.home.snapshot(), { ...decision, target: typed });
    throw new Refusal("delegation_denied", 403, verbatim(words));
  }
  throw new Refusal("delegation_denied", 403, cause, { reason, sender: decision.sender, target: decision.target });
}

/** The sender's allowance is judged as the work is stored, and a refusal there is a refused attempt like any other. */
export function loggingFullQueue(
  context: Context,
  path: string,
  decision: Decision,
): (error: unknown) => Promise<never> {
  return async (error) => {
    if (!isRefusal(error) || error.code !== "too_many_waiting") throw error;
    return refuse(context, path, decision, objectionOf(error));
  };
}

async function passFor(
  context: Context,
  lineage: Lineage,
  { sender, target }: Decision,
  { grant, needsGrant, depth: ownDepth = 0 }: HandOverRequest,
): Promise<Pass> {
  const depth = Math.max(lineage.depth, ownDepth) + (sender === target ? 0 : 1);
  if (depth > WORK_LIMITS.depth) throw workRefusals.depth_exceeded();
  const delegation_id = await grantForWork(context, target, grant);
  if (needsGrant && delegation_id === null) throw workRefusals.grant_required();
  return { sender, target, depth, by_autopilot: lineage.by_autopilot, delegation_id };
}

export function attemptOf(path: string, { sender, target, reason, policy }: Decision): Attempt {
  return { sender, target, reason, policy, path };
}
