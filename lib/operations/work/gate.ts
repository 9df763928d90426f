import { isRefusal, Refusal } from "@/lib/common/refusal";
import { verbatim } from "@/lib/common/text";
import { denialForAgent } from "@/lib/policy/explain";
import { WORK_LIMITS } from "@/lib/policy/work";
import type { Lineage } from "@/lib/store/work";
import { grantForWork } from "../grants/grant-for-work";
import type { Context } from "../operation";
import { refusals } from "../refusals";
import { sightOf } from "../visibility/agents";
import { logDenial, logHandOver, type Attempt } from "./audit";
import { lineageOf } from "./lineage";
import { workRefusals } from "./refusals";
import { objectionOf, ruleOn, type Objection, type Question, type Ruling } from "./ruling";

export type Request = Question & {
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
  requests: readonly Request[],
  accept: (passes: Pass[]) => Promise<Result>,
): Promise<Result> {
  const rulings: Ruling[] = [];
  for (const request of requests) rulings.push(await requireAllowed(context, path, request));

  const lineage = lineageOf(context);
  const passes: Pass[] = [];
  for (const [index, ruling] of rulings.entries()) {
    const pass = await passFor(context, lineage, ruling, requests[index]!).catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      return refuse(context, path, ruling, objectionOf(error));
    });
    passes.push(pass);
  }

  const result = await accept(passes);
  for (const ruling of rulings) if (!ruling.toSelf) await logHandOver(context, attemptOf(path, ruling));
  return result;
}

/**
 * The gate's first half, for acts that need the right to delegate but pass on no work.
 * Give `ifHidden` when the caller did not type the target, so that a manager is not told a hidden name.
 */
export async function requireAllowed(
  context: Context,
  path: string,
  question: Question,
  ifHidden?: Refusal,
): Promise<Ruling> {
  const { runtime, actor } = context;
  const snapshot = runtime.home.snapshot();
  const ruling = ruleOn(snapshot, question);
  if (actor.role === "manager" && !sightOf(actor, snapshot)(ruling.decision.target))
    return refuse(context, path, ruling, objectionOf(ifHidden ?? refusals.not_found({ id: question.target })));
  if (!ruling.objection) return ruling;
  // The words echo what was typed, or a refused `default` would name a hidden agent.
  return refuse(context, path, ruling, ruling.objection, question.target);
}

/** Logs the one row of a refused attempt, and throws what the caller may be told of it. */
export async function refuse(
  context: Context,
  path: string,
  ruling: Ruling,
  { reason, cause, refusal }: Objection,
  typed: string = ruling.decision.target,
): Promise<never> {
  await logDenial(context, { ...attemptOf(path, ruling), reason, cause });
  if (refusal) throw refusal;
  const { decision } = ruling;
  if (context.actor.role === "agent") {
    const words = denialForAgent(context.runtime.home.snapshot(), { ...decision, target: typed });
    throw new Refusal("delegation_denied", 403, verbatim(words));
  }
  throw new Refusal("delegation_denied", 403, cause, { reason, sender: decision.sender, target: decision.target });
}

async function passFor(
  context: Context,
  lineage: Lineage,
  { decision, toSelf }: Ruling,
  { grant, needsGrant, depth: ownDepth = 0 }: Request,
): Promise<Pass> {
  const { sender, target } = decision;
  const depth = Math.max(lineage.depth, ownDepth) + (toSelf ? 0 : 1);
  if (depth > WORK_LIMITS.depth) throw workRefusals.depth_exceeded();
  const delegation_id = await grantForWork(context, target, grant);
  if (needsGrant && delegation_id === null) throw workRefusals.grant_required();
  return { sender, target, depth, by_autopilot: lineage.by_autopilot, delegation_id };
}

export function attemptOf(path: string, { decision: { sender, target, reason, policy } }: Ruling): Attempt {
  return { sender, target, reason, policy, path };
}
