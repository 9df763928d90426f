import { LIMITS } from "@/lib/common/limits";

/** `pending` is a plan step whose turn has not come. */
export const OPEN_STATES = ["pending", "queued", "running"] as const;
/** Work that ended without being done, and can be tried again. */
export const STOPPED_STATES = ["failed", "interrupted", "refused", "cancelled"] as const;
export const WORK_STATES = [...OPEN_STATES, "done", ...STOPPED_STATES] as const;
export type WorkState = (typeof WORK_STATES)[number];

export const WORK_SOURCES = [
  "send_to_agent",
  "spawn_agent",
  "task",
  "plan",
  "schedule",
  "bus",
  "dashboard",
  "webhook",
  "autopilot",
  "a2a",
  "reply",
] as const;
export type WorkSource = (typeof WORK_SOURCES)[number];

export const UNFINISHED_STATUSES = ["todo", "in_progress", "blocked"] as const;
export const TASK_STATUSES = [...UNFINISHED_STATUSES, "done", "cancelled"] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];
export const PRIORITIES = ["low", "medium", "high", "urgent"] as const;
export type Priority = (typeof PRIORITIES)[number];

/** `stopped`: a step failed or was refused, and the plan goes on if that step is tried again. */
export const PLAN_STATES = ["running", "done", "stopped", "cancelled"] as const;
export type PlanState = (typeof PLAN_STATES)[number];

export const AUTOPILOT_EVENTS = ["task_created", "task_completed", "work_failed", "plan_completed", "webhook"] as const;
export type AutopilotEvent = (typeof AUTOPILOT_EVENTS)[number];

export const WORK_LIMITS = {
  depth: 5,
  textCharacters: LIMITS.requestBytes,
  titleCharacters: 500,
  planSteps: 50,
  schedulesPerAgent: 100,
  /** Short of the minute after which runtimes give up on a tool call. */
  waitSeconds: 50,
  pageSize: 200,
} as const;
