import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { call, operation, type Context } from "@/lib/core/operation";
import { requireScope } from "@/lib/core/scope";
import { settingsOf } from "@/lib/home/settings-file";
import { cancelWork } from "@/lib/operations/work/control-work";
import { queueWork } from "@/lib/operations/work/queue-work";
import { getWork } from "@/lib/operations/work/read-work";
import type { WorkDetail } from "@/lib/operations/work/show-work";
import { DEFAULT_TARGET } from "@/lib/policy/ids";
import { OPEN_STATES } from "@/lib/policy/work";
import { agentId, byId, prompt, recordId } from "@/lib/queue/inputs";
import { accessRefusals } from "./refusals";

// What an outside agent may do over A2A. Only a service token may, since it alone is kept to its own work.

/** Short of the half minute after which clients and proxies commonly give up. */
const LONGEST_WAIT_MS = 25_000;
const LOOK_EVERY_MS = 100;

export const sendOutsideWork = operation({
  summary: "Queue work as a2a-client and, if asked, wait a while for its outcome",
  roles: ["service"],
  input: z.object({ agentId: agentId.nullish(), text: prompt, messageId: recordId, wait: z.boolean() }),
  async run(context, { agentId: target, text, messageId, wait }) {
    requireScope(context, "a2a");
    const work = await queueWork(context, "a2a", { target: target ?? DEFAULT_TARGET, prompt: text, messageId });
    return wait ? awaitOutcome(context, work) : work;
  },
});

export const readOutsideWork = operation({
  summary: "Work that this token sent",
  roles: ["service"],
  input: byId,
  run(context, input) {
    requireOpen(context);
    return call(getWork, context, input);
  },
});

export const cancelOutsideWork = operation({
  summary: "Cancel work that this token sent",
  roles: ["service"],
  input: byId,
  run(context, input) {
    requireOpen(context);
    return call(cancelWork, context, input);
  },
});

/** Sending leaves trust to the decision, so that its refusal is audited. */
function requireOpen(context: Context): void {
  requireScope(context, "a2a");
  if (!context.instance.home.snapshot().rules.a2aTrusted) throw accessRefusals.a2a_not_trusted();
}

async function awaitOutcome(context: Context, queued: WorkDetail): Promise<WorkDetail> {
  // With no runner the work waits until its agent looks in the inbox, which may be hours away.
  if (!settingsOf(context.instance.dir).value?.runner.length) return queued;
  const deadline = Date.now() + LONGEST_WAIT_MS;
  let work = queued;
  while (OPEN_STATES.some((state) => state === work.state) && Date.now() < deadline) {
    await sleep(LOOK_EVERY_MS);
    work = await call(getWork, context, { id: work.id });
  }
  return work;
}
