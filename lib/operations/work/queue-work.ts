import * as z from "zod";
import { operation, type Context } from "@/lib/core/operation";
import { handOver, senderOf } from "@/lib/gate/hand-over";
import { runGrantOf } from "@/lib/gate/issue-grant";
import { A2A_CLIENT } from "@/lib/policy/ids";
import { admit } from "@/lib/queue/allowance";
import { agentId, grantId, prompt } from "@/lib/queue/inputs";
import { ownerOf } from "@/lib/queue/owner";
import type { Db } from "@/lib/store/store";
import { describeWork, type WorkDetail } from "./show-work";

type Channel = "send_to_agent" | "spawn_agent" | "dashboard" | "webhook" | "a2a";
export type Handed = {
  target: string;
  prompt: string;
  grant?: string;
  /** The caller's own id for it. */
  messageId?: string;
  /** Whether the sender, an agent, gets the outcome as new work. */
  reply?: boolean;
  /** More to store, so that all of it is accepted or none. */
  alongside?: (db: Db) => Promise<void>;
};

/** Decides, queues and audits one piece of work. The sender follows from the channel and the credential. */
export async function queueWork(
  context: Context,
  channel: Channel,
  { target, prompt, grant, messageId, reply, alongside }: Handed,
): Promise<WorkDetail> {
  const { actor, instance } = context;
  const isOutsider = channel === "a2a" && actor.role !== "agent";
  const sender = channel === "webhook" ? channel : isOutsider ? A2A_CLIENT : senderOf(context);
  const message_id = messageId === undefined ? null : JSON.stringify([channel, actor.id, messageId]);
  const replying = reply && { wants_reply: 1, reply_grant: runGrantOf(actor) };
  const row = await handOver(context, channel, [{ sender, target, grant }], ([pass]) =>
    instance.db.transaction().execute(async (db) => {
      const item = await admit(instance, db, {
        ...pass!,
        ...ownerOf(context),
        ...replying,
        source: channel,
        prompt,
        message_id,
      });
      await alongside?.(db);
      return item;
    }),
  );
  return describeWork(context, row);
}

export const assignWork = operation({
  route: "POST /api/work",
  summary: "Queue work for an agent, as the dashboard",
  roles: ["admin", "manager"],
  status: 201,
  input: z.strictObject({ agent_id: agentId, prompt, delegation_id: grantId }),
  run: (context, input) =>
    queueWork(context, "dashboard", { target: input.agent_id, prompt: input.prompt, grant: input.delegation_id }),
});
