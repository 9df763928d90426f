import * as z from "zod";
import { call } from "@/lib/core/operation";
import { complete } from "@/lib/operations/agent-tools/status";
import { claimTask } from "@/lib/operations/tasks/claim-task";
import { createTask } from "@/lib/operations/tasks/create-task";
import { listTasks } from "@/lib/operations/tasks/read-tasks";
import { taskChanges, updateTask } from "@/lib/operations/tasks/update-task";
import { recordId, text } from "@/lib/queue/inputs";
import { tool, type Tool } from "./tool";

export const boardTools: Tool[] = [
  tool({
    name: "tasks_create",
    description: "Put a task on the shared board, for yourself or for an agent that you may delegate to.",
    input: createTask.input,
    run: (context, input) => call(createTask, context, input),
  }),
  tool({
    name: "tasks_update",
    description: "Change or reassign a board task. You must be its creator, its assignee or above one of them.",
    input: taskChanges.extend({ task_id: recordId }),
    run: (context, { task_id, ...changes }) => call(updateTask, context, { id: task_id, ...changes }),
  }),
  tool({
    name: "tasks_claim",
    description: "Start on a board task that is yours, or that nobody has.",
    input: z.strictObject({ task_id: recordId }),
    run: (context, { task_id }) => call(claimTask, context, { id: task_id }),
  }),
  tool({
    name: "tasks_complete",
    description: "Finish a board task, or work from inbox_take, and give its result.",
    input: z.strictObject({
      task_id: recordId,
      result: text.optional(),
      failed: z.boolean().default(false).describe("True if you could not do it"),
    }),
    run: (context, { task_id, result, failed }) => complete(context, task_id, result, failed),
  }),
  tool({
    name: "tasks_list",
    description:
      "The board tasks that you or agents below you made or have, and open ones that you may claim. Newest first.",
    readOnly: true,
    input: listTasks.input,
    run: (context, input) => listTasks.run(context, input),
  }),
];
