import { WORK_LIMITS } from "@/lib/policy/work";
import type { WorkRow } from "@/lib/store/work";
import { grantObjection } from "../../grants/grant-for-work";
import type { Runtime } from "../../runtime";
import { logDispatchDenial } from "../audit";
import { workRefusals } from "../refusals";
import { objectionOf } from "../ruling";
import { holdOn, ruleOnQueued } from "./hold";
import { settle } from "./settle";

const PATHS: Partial<Record<WorkRow["source"], string>> = {
  bus: "bus_dispatch",
  plan: "plan_dispatch",
  schedule: "schedule_dispatch",
};

/** The gate once more, for queued work. A refusal ends the item, and leaves one row however many dispatchers look. */
export async function screen(runtime: Runtime, item: WorkRow): Promise<"allowed" | "waiting" | "refused"> {
  if (item.state !== "queued") return "waiting";
  const snapshot = runtime.home.snapshot();
  const ruling = ruleOnQueued(snapshot, item);
  if (holdOn(snapshot, ruling)) return "waiting";
  let { objection } = ruling;
  if (!objection && item.depth > WORK_LIMITS.depth) objection = objectionOf(workRefusals.depth_exceeded());
  if (!objection && item.delegation_id !== null) {
    const refusal = grantObjection(runtime, item.delegation_id, item.target);
    if (refusal?.status === 503) return "waiting";
    objection = refusal && objectionOf(refusal);
  }
  if (!objection) return "allowed";
  const { reason, cause } = objection;
  if (await settle(runtime, item, { state: "refused", reason, cause })) {
    const { sender, target, policy } = ruling.decision;
    const path = PATHS[item.source] ?? "dispatch";
    const task_id = item.source === "bus" ? (item.name ?? item.id) : item.id;
    await logDispatchDenial(runtime.dir, { sender, target, reason, policy, path, cause, task_id });
  }
  return "refused";
}
