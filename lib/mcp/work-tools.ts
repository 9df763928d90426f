import * as z from "zod";
import { call, noInput, type Context } from "@/lib/core/operation";
import { statusOf } from "@/lib/operations/agent-tools/status";
import { createPlan } from "@/lib/operations/plans/plans";
import { createSchedule, deleteSchedule, listSchedules } from "@/lib/operations/schedules/schedules";
import { takeFromInbox } from "@/lib/operations/work/inbox";
import { queueWork, type Handed } from "@/lib/operations/work/queue-work";
import { agentId, grantId, prompt, recordId } from "@/lib/queue/inputs";
import { tool, type Tool } from "./tool";

async function hand(context: Context, channel: "send_to_agent" | "spawn_agent", work: Handed): Promise<object> {
  const { id, target, state, depth } = await queueWork(context, channel, work);
  return { task_id: id, agent_id: target, state, depth };
}

const agent_id = agentId.describe("The agent's id or name, as list_agents gives it");

export const workTools: Tool[] = [
  tool({
    name: "send_to_agent",
    description: "Queue a message for another agent. Read its answer later with task_status.",
    input: z.strictObject({ agent_id, prompt, delegation_id: grantId }),
    run: (context, input) =>
      hand(context, "send_to_agent", { target: input.agent_id, prompt: input.prompt, grant: input.delegation_id }),
  }),
  tool({
    name: "spawn_agent",
    description: "Have another agent do a task in the background. Read its result later with task_status.",
    input: z.strictObject({ agent_id, task: prompt, delegation_id: grantId }),
    run: (context, input) =>
      hand(context, "spawn_agent", { target: input.agent_id, prompt: input.task, grant: input.delegation_id }),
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
    input: z.strictObject({ task_id: recordId }),
    run: (context, { task_id }) => statusOf(context, task_id),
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
