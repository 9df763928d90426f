import * as z from "zod";
import { call, noInput, type Context } from "@/lib/core/operation";
import { awaitStatus } from "@/lib/operations/agent-tools/status";
import { createPlan } from "@/lib/operations/plans/plans";
import { createSchedule, deleteSchedule, listSchedules } from "@/lib/operations/schedules/schedules";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { queueWork } from "@/lib/operations/work/queue-work";
import type { WorkDetail } from "@/lib/operations/work/show-work";
import { WORK_LIMITS } from "@/lib/policy/work";
import { agentId, grantId, prompt, recordId } from "@/lib/queue/inputs";
import { tool, type Tool } from "./tool";

const wait_seconds = z
  .number()
  .nonnegative()
  .optional()
  .describe(`Wait for the outcome, for up to ${WORK_LIMITS.waitSeconds} seconds a call`);

const sending = z.object({
  delegation_id: grantId,
  wait_seconds,
  reply: z
    .boolean()
    .optional()
    .describe("True to get the outcome as new work when it ends, so that you can finish now"),
});

async function hand(
  context: Context,
  channel: "send_to_agent" | "spawn_agent",
  text: string,
  { agent_id, delegation_id: grant, wait_seconds, reply }: z.output<typeof sending> & { agent_id: string },
): Promise<object> {
  const { id, target, state, depth } = await queueWork(context, channel, {
    target: agent_id,
    prompt: text,
    grant,
    reply,
  });
  const queued = { task_id: id, agent_id: target, state, depth };
  if (!wait_seconds) return queued;
  const waited = (await awaitStatus(context, id, wait_seconds)) as WorkDetail & { advice?: string };
  const { output, reason, message, advice } = waited;
  return { ...queued, state: waited.state, output, reason, message, advice };
}

const agent_id = agentId.describe("The agent's id or name, as list_agents gives it");

export const workTools: Tool[] = [
  tool({
    name: "send_to_agent",
    description:
      "Queue a message for another agent. For its answer, give wait_seconds or reply, or call task_status later.",
    input: z.strictObject({ agent_id, prompt, ...sending.shape }),
    run: (context, input) => hand(context, "send_to_agent", input.prompt, input),
  }),
  tool({
    name: "spawn_agent",
    description:
      "Have another agent do a task in the background. For its result, give wait_seconds or reply, or call task_status later.",
    input: z.strictObject({ agent_id, task: prompt, ...sending.shape }),
    run: (context, input) => hand(context, "spawn_agent", input.task, input),
  }),
  tool({
    name: "inbox_take",
    description: "Take the next work queued for you; `item` is null if there is none. When done, call tasks_complete.",
    input: noInput,
    run: async (context) => ({ item: await takeFromInbox(context) }),
  }),
  tool({
    name: "task_status",
    description: "The state and result of a message, spawned task, plan, plan step or board task.",
    readOnly: true,
    input: z.strictObject({ task_id: recordId, wait_seconds }),
    run: (context, input) => awaitStatus(context, input.task_id, input.wait_seconds ?? 0),
  }),
  tool({
    name: "create_task",
    description:
      "Start a plan whose steps run in order, each given the result of the one before. " +
      "If you may not delegate one of the steps, nothing is created.",
    input: createPlan.input,
    run: (context, input) => call(createPlan, context, input),
  }),
  tool({
    name: "schedule_task",
    description: "Give yourself or another agent recurring work.",
    input: createSchedule.input,
    run: (context, input) => call(createSchedule, context, input),
  }),
  tool({
    name: "schedules_list",
    description: "The schedules by or for you and agents below you, with their next time and last outcome.",
    readOnly: true,
    input: listSchedules.input,
    run: (context, input) => call(listSchedules, context, input),
  }),
  tool({
    name: "schedules_cancel",
    description: "Delete a schedule that you, or an agent below you, made.",
    input: z.strictObject({ schedule_id: recordId }),
    run: (context, { schedule_id }) => call(deleteSchedule, context, { id: schedule_id }),
  }),
];
