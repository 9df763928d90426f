import { Task, TaskState } from "@a2a-js/sdk";
import type { WorkDetail } from "@/lib/operations/work/show-work";
import type { WorkState } from "@/lib/policy/work";

const STATES: Record<WorkState, TaskState> = {
  pending: TaskState.TASK_STATE_SUBMITTED,
  queued: TaskState.TASK_STATE_SUBMITTED,
  running: TaskState.TASK_STATE_WORKING,
  done: TaskState.TASK_STATE_COMPLETED,
  failed: TaskState.TASK_STATE_FAILED,
  interrupted: TaskState.TASK_STATE_FAILED,
  refused: TaskState.TASK_STATE_REJECTED,
  cancelled: TaskState.TASK_STATE_CANCELED,
};

// Orgate keeps no conversations. A caller's own contextId rides in the task's id, so that every read can return it.
const BEFORE_CONTEXT = "~";

export function readTaskId(taskId: string): { id: string; contextId: string } {
  const [id = "", ...rest] = taskId.split(BEFORE_CONTEXT);
  return { id, contextId: rest.join(BEFORE_CONTEXT) };
}

export function toTask(work: WorkDetail, callersContextId: string): Task {
  const id = callersContextId ? work.id + BEFORE_CONTEXT + callersContextId : work.id;
  const contextId = callersContextId || work.id;
  const note = { messageId: `${work.id}-${work.state}`, taskId: id, contextId, role: "ROLE_AGENT" };
  return Task.fromJSON({
    id,
    contextId,
    status: {
      state: STATES[work.state],
      timestamp: work.finished_at ?? work.started_at ?? work.created_at,
      message: work.message ? { ...note, parts: [{ text: work.message }] } : undefined,
    },
    artifacts: work.output ? [{ artifactId: "output", parts: [{ text: work.output }] }] : [],
    metadata: { agentId: work.target, ...(work.reason && { reason: work.reason }) },
  });
}
