import { logDispatchDenial } from "@/lib/audit/hand-overs";
import type { Instance } from "@/lib/core/instance";
import { grantObjection } from "@/lib/gate/grant-for-work";
import { objectionIn, objectionOf, type Objection } from "@/lib/gate/objection";
import { workRefusals } from "@/lib/gate/work-refusals";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Decision } from "@/lib/policy/decide";
import { WORK_LIMITS } from "@/lib/policy/work";
import { readChain } from "@/lib/store/grants";
import type { WorkRow } from "@/lib/store/work";
import { holdOn, ruleOnQueued, type Parties } from "./hold";
import { settle } from "./settle";
import { absenceOf, breakAbove } from "./vanished";

const PATHS: Partial<Record<WorkRow["source"], string>> = {
  bus: "bus_dispatch",
  plan: "plan_dispatch",
  schedule: "schedule_dispatch",
};

type Judged = Parties & Pick<WorkRow, "depth" | "delegation_id">;

/** The gate once more, for queued work. */
export function judgeQueued(
  instance: Instance,
  item: Judged,
): "allowed" | "waiting" | (Objection & { decision: Decision }) {
  const snapshot = instance.home.snapshot();
  const decision = ruleOnQueued(snapshot, item);
  if (holdOn(snapshot, decision)) return "waiting";
  const objection = objectionToStart(instance, decision, item);
  if (!objection) return "allowed";
  if (decision.allowed && objection.refusal?.status === 503) return "waiting";
  // The grant was judged between these two looks at the home.
  if (decision.allowed && [snapshot, instance.home.snapshot()].some((look) => awaitsDelegator(instance, look, item)))
    return "waiting";
  return { ...objection, decision };
}

/** Judges an item and acts on a refusal, which ends it and leaves one row however many dispatchers look. */
export async function recheck(instance: Instance, item: WorkRow): Promise<"allowed" | "waiting" | "refused"> {
  const judged = item.state === "queued" ? judgeQueued(instance, item) : "waiting";
  if (typeof judged === "string") return judged;
  const { reason, cause, decision } = judged;
  if (await settle(instance, item, { state: "refused", reason, cause })) {
    const { sender, target, policy } = decision;
    const path = PATHS[item.source] ?? "dispatch";
    const task_id = item.source === "bus" ? (item.name ?? item.id) : item.id;
    await logDispatchDenial(instance.dir, { sender, target, reason, policy, path, cause, task_id });
  }
  return "refused";
}

/** Whether someone further up the chain of the item's grant has disappeared, and may come back. */
function awaitsDelegator({ store }: Instance, snapshot: Snapshot, { delegation_id }: Judged): boolean {
  const chain = delegation_id === null ? [] : readChain(store, delegation_id);
  const agents = chain.flatMap(({ delegator, delegate }) => [delegator, delegate]);
  return agents.some((id) => absenceOf(snapshot, id)) || breakAbove(snapshot, agents) !== undefined;
}

/** What stands in the way of starting: the decision, the depth or the grant. */
export function objectionToStart(
  instance: Instance,
  decision: Decision,
  { depth, delegation_id, target }: Pick<WorkRow, "depth" | "delegation_id" | "target">,
): Objection | undefined {
  if (!decision.allowed) return objectionIn(decision);
  if (depth > WORK_LIMITS.depth) return objectionOf(workRefusals.depth_exceeded());
  const refusal = delegation_id === null ? undefined : grantObjection(instance, delegation_id, target);
  return refusal && objectionOf(refusal);
}
