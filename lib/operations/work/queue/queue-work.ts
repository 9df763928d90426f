import * as z from "zod";
import { A2A_CLIENT } from "@/lib/policy/ids";
import type { Scope } from "../../actor";
import { operation, type Context } from "../../operation";
import { handOver, senderOf } from "../gate";
import { agentId, grantId, prompt } from "../inputs";
import { workRefusals } from "../refusals";
import { enqueue } from "./enqueue";
import { describeWork, type WorkDetail } from "./show-work";

type Door = "send_to_agent" | "spawn_agent" | "dashboard" | "webhook" | "a2a";
export type Handed = {
  target: string;
  prompt: string;
  grant?: string;
  /** The caller's own id for it. */ messageId?: string;
};

/** Decides, queues and audits one piece of work. The sender follows from the door and the credential. */
export async function queueWork(
  context: Context,
  door: Door,
  { target, prompt, grant, messageId }: Handed,
): Promise<WorkDetail> {
  const { actor, runtime } = context;
  if (door === "webhook" || door === "a2a") requireScope(context, door);
  const sender = door === "webhook" ? door : door === "a2a" ? A2A_CLIENT : senderOf(context);
  const behind = actor.role === "agent" ? {} : { owner: actor.id, created_by: actor.name };
  const message_id = messageId === undefined ? null : JSON.stringify([door, actor.id, messageId]);
  const row = await handOver(context, door, [{ sender, target, grant }], ([pass]) =>
    enqueue(runtime.db, { ...pass!, ...behind, source: door, prompt, message_id }),
  );
  return describeWork(context, row);
}

export function requireScope({ actor }: Context, scope: Scope): void {
  const allowed = actor.role === "admin" || (actor.role === "service" && actor.scopes.includes(scope));
  if (!allowed) throw workRefusals.scope_missing({ scope });
}

export const assignWork = operation({
  summary: "Queue work for an agent, as the dashboard",
  roles: ["admin", "manager"],
  status: 201,
  input: z.strictObject({ agent_id: agentId, prompt, delegation_id: grantId }),
  run: (context, input) =>
    queueWork(context, "dashboard", { target: input.agent_id, prompt: input.prompt, grant: input.delegation_id }),
});
