import { randomBytes } from "node:crypto";
import { defineRefusals } from "@/lib/common/refusal";
import type { Actor } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import { ensureIdentityKey, isSignatureOf, readIdentityKey, signAgent } from "@/lib/home/identity";
import type { WorkRow } from "@/lib/store/work";

/** How a run reaches Orgate. */
export type RunAccess = {
  /** All of Orgate's own variables. */
  env: Record<string, string>;
  /** The Unix sockets that its sandbox must let it reach. */
  sockets: string[];
  /** Call it when the run is over. */
  close(): Promise<void>;
};

const refusals = defineRefusals({
  run_ended: () => ({
    status: 401,
    en: "ORGATE_RUN is not the credential of a run that is going on. It ends with its run.",
    zh: "ORGATE_RUN 不是進行中執行的憑證。憑證會隨著執行結束而失效。",
  }),
});

/** The agent of each person's session, by credential. Only the process that started a session answers it. */
const sessions = new Map<string, string>();

/**
 * `run` is a work item that has begun, or names the agent of a person's session.
 * `serveRuns` (lib/server/run-sockets.ts) must have been called, or the run has nowhere to ask.
 */
export async function accessFor({ dir, runSocket }: Instance, run: WorkRow | { agent: string }): Promise<RunAccess> {
  const isWork = "target" in run;
  const credential = isWork ? await credentialOf(dir, run) : randomBytes(32).toString("hex");
  if (!isWork) sessions.set(credential, run.agent);
  const env = {
    DUDUCLAW_HOME: dir,
    DUDUCLAW_AGENT_ID: isWork ? run.target : run.agent,
    ...(runSocket && { ORGATE_SOCKET: runSocket, ORGATE_RUN: credential }),
    ...(isWork && { ORGATE_WORK_ID: run.id, ORGATE_SENDER: run.sender }),
    ...(isWork && run.delegation_id && { ORGATE_DELEGATION_ID: run.delegation_id }),
  };
  return { env, sockets: runSocket ? [runSocket] : [], close: async () => void sessions.delete(credential) };
}

type Claims = Pick<WorkRow, "id" | "target" | "attempt" | "dispatcher" | "delegation_id">;

/** No agent's id looks like this, so neither kind of signature can pass for the other. */
function claimsOf({ id, target, attempt, dispatcher, delegation_id }: Claims): string {
  return JSON.stringify([id, target, attempt, dispatcher, delegation_id]);
}

async function credentialOf(dir: string, item: WorkRow): Promise<string> {
  return `${item.id}.${signAgent(readIdentityKey(dir) ?? (await ensureIdentityKey(dir)), claimsOf(item))}`;
}

const RUNNING = "select id, target, attempt, dispatcher, delegation_id from work where id = ? and state = 'running'";

/** Who a run's `Authorization` header stands for. The item is looked up afresh, so the credential ends with the run. */
export function actorForRun(instance: Instance, authorization = ""): Extract<Actor, { role: "agent" }> {
  const credential = authorization.replace(/^Bearer /, "");
  const agent = sessions.get(credential);
  if (agent) return { role: "agent", id: agent, name: agent, agent };
  const [, id, signature] = /^(.+)\.(\w+)$/.exec(credential) ?? [];
  const item = id && (instance.store.statement(RUNNING).get([id]) as Claims | undefined);
  const key = item && readIdentityKey(instance.dir);
  if (!item || !key || !isSignatureOf(key, claimsOf(item), signature!)) throw refusals.run_ended();
  const { target, delegation_id } = item;
  return { role: "agent", id: target, name: target, agent: target, work: item.id, grant: delegation_id ?? undefined };
}
