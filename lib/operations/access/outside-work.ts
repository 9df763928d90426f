import * as z from "zod";
import type { Actor } from "@/lib/core/actor";
import { operation, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { requireScope } from "@/lib/core/scope";
import { checkToolCall } from "@/lib/gate/check-tool-call";
import { runnerOf } from "@/lib/home/runners";
import { settingsOf } from "@/lib/home/settings-file";
import { workById } from "@/lib/queue/begin";
import { cancelWork } from "@/lib/operations/work/control-work";
import { queueWork } from "@/lib/operations/work/queue-work";
import { visibleItem } from "@/lib/operations/work/read-work";
import { describeWork, type WorkDetail } from "@/lib/operations/work/show-work";
import { DEFAULT_TARGET, EVERY_AGENT } from "@/lib/policy/ids";
import { agentId, byId, prompt, recordId } from "@/lib/queue/inputs";
import { waitForEnd } from "@/lib/queue/wait";
import type { WorkRow } from "@/lib/store/work";
import { agentsMeantBy } from "@/lib/visibility";
import { accessRefusals } from "./refusals";

// What a caller may do over A2A: a service as `a2a-client`, and an agent as itself. Each is kept to what it sent.

const CALLERS = ["service", "agent"] as const;

/** Short of the half minute after which clients and proxies commonly give up. */
const WAIT_SECONDS = 25;

export const sendOutsideWork = operation({
  summary: "Queue work and, if asked, wait a while for its outcome",
  roles: CALLERS,
  input: z.object({ agentId: agentId.nullish(), text: prompt, messageId: recordId, wait: z.boolean() }),
  async run(context, { agentId: named, text, messageId, wait }) {
    requireScope(context, "a2a");
    const target = meantOverA2a(context, named ?? usualTarget(context.actor));
    // An agent that may not send over MCP must not get round that here.
    await checkToolCall(context, "send_to_agent", { agent_id: target, prompt: text });
    const work = await queueWork(context, "a2a", { target, prompt: text, messageId });
    return wait ? awaitOutcome(context, work) : work;
  },
});

export const readOutsideWork = operation({
  summary: "Work that this token sent",
  roles: CALLERS,
  input: byId,
  run: async (context, { id }) => describeWork(context, await sentItem(context, id)),
});

export const cancelOutsideWork = operation({
  summary: "Cancel work that this token sent",
  roles: CALLERS,
  input: byId,
  async run(context, input) {
    await sentItem(context, input.id);
    return cancelWork.run(context, input);
  },
});

function usualTarget(actor: Actor): string {
  const [only, another] = actor.role === "service" ? actor.reaches : [];
  return only && !another && only !== EVERY_AGENT ? only : DEFAULT_TARGET;
}

async function sentItem(context: Context, id: string): Promise<WorkRow> {
  const { actor, instance } = context;
  requireScope(context, "a2a");
  // Sending leaves trust to the decision, so that its refusal is audited.
  if (actor.role === "service" && !instance.home.snapshot().rules.a2aTrusted) throw accessRefusals.a2a_not_trusted();
  const item = await visibleItem(context, id);
  if (actor.role === "agent" && (item.sender !== actor.agent || item.source !== "a2a"))
    throw refusals.not_found({ id });
  return item;
}

async function awaitOutcome(context: Context, queued: WorkDetail): Promise<WorkDetail> {
  // With no runner the work waits until its agent looks in the inbox, which may be hours away.
  const { dir } = context.instance;
  const settings = settingsOf(dir).value;
  if (!settings || runnerOf(dir, settings, (await workById(context.instance.db, queued.id))!.target).kind === "inbox")
    return queued;
  await waitForEnd(context, queued.id, WAIT_SECONDS);
  return readOutsideWork.run(context, { id: queued.id });
}

/** An agent may name its target as loosely as it may over MCP. Anything else is left as typed, for the gate to refuse. */
function meantOverA2a({ instance, actor }: Context, typed: string): string {
  const [only, another] = actor.role === "agent" ? agentsMeantBy(instance.home.snapshot(), actor.agent, typed) : [];
  return only && !another ? only : typed;
}
