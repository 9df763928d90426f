import type { Instance } from "@/lib/core/instance";
import { ensureIdentityKey, readIdentityKey, signAgent } from "@/lib/home/identity";
import type { WorkRow } from "@/lib/store/work";

/** How a run reaches Orgate. */
export type RunAccess = {
  /** All of Orgate's own variables. None of these names may also be inherited: see `RUN_VARIABLES`. */
  env: Record<string, string>;
  /** The Unix sockets that its sandbox must let it reach. */
  sockets: string[];
  /** Call it when the run is over. */
  close(): Promise<void>;
};

/** To leave out of what an unconfined run inherits, since Orgate may itself have been started inside a run. */
export const RUN_VARIABLES = ["ORGATE_WORK_ID", "ORGATE_SENDER", "ORGATE_DELEGATION_ID"];

/** `run` is a work item that has begun, or names the agent of a person's session. */
export async function accessFor({ dir }: Instance, run: WorkRow | { agent: string }): Promise<RunAccess> {
  const key = readIdentityKey(dir) ?? (await ensureIdentityKey(dir));
  const agent = "target" in run ? run.target : run.agent;
  const env = {
    DUDUCLAW_HOME: dir,
    DUDUCLAW_AGENT_ID: agent,
    DUDUCLAW_AGENT_TOKEN: signAgent(key, agent),
    ...("target" in run && { ORGATE_WORK_ID: run.id, ORGATE_SENDER: run.sender }),
    ...("target" in run && run.delegation_id && { ORGATE_DELEGATION_ID: run.delegation_id }),
  };
  return { env, sockets: [], close: async () => {} };
}
