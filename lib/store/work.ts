import type { Generated, Selectable } from "kysely";
import type { AutopilotEvent, PlanState, Priority, TaskStatus, WorkSource, WorkState } from "@/lib/policy/work";
import type { Tables } from "./tables";

type Listed = { seq: Generated<number>; id: string; created_at: string };

/** What a piece of work passes on to all that comes of it. */
export type Lineage = {
  /** How many delegations led here. */
  depth: number;
  /** 1 if an autopilot rule is among its causes. */
  by_autopilot: number;
  /** The grant that it must run under. */
  delegation_id: string | null;
};

/** The id and the name of the account or token behind a system sender. Null for what an agent made. */
export type Owner = { owner: string | null; owner_name: string | null };

type WorkTable = {
  source: WorkSource;
  /** The task, plan, schedule or rule that it came from, or the item that it answers. */
  source_id: string | null;
  /** A plan step's position, from 1, and its name. */
  step: number | null;
  name: string | null;
  sender: string;
  target: string;
  prompt: string;
  /** Makes a repeated delivery harmless. */
  message_id: string | null;
  /** 1 if its sender gets the outcome as new work, and the grant that the sender was under, which that must run under too. */
  wants_reply: Generated<number>;
  reply_grant: string | null;
  state: WorkState;
  /** Goes up with each start, so that a late word from an earlier run changes nothing. */
  attempt: Generated<number>;
  /** Who started the runner, and the runner's process. Null for work taken from the inbox. */
  dispatcher: string | null;
  pid: number | null;
  reason: string | null;
  /** JSON: the reason in words, as a `Text`. */
  message: string | null;
  output: string | null;
  error_output: string | null;
  exit_code: number | null;
  started_at: string | null;
  finished_at: string | null;
};

type TaskTable = {
  title: string;
  description: string;
  status: TaskStatus;
  priority: Priority;
  created_by: string;
  assigned_to: string | null;
  /** Who last reassigned it. */
  assigned_by: string | null;
  result: string | null;
  updated_at: string;
};

type ScheduleTable = {
  name: string;
  cron: string;
  cron_timezone: string;
  task: string;
  sender: string;
  target: string;
  /** Null while it is paused. */
  next_at: string | null;
};

type RuleTable = {
  name: string;
  event: AutopilotEvent;
  /** The agent that the event must be about, or the webhook's event name. Null for any. */
  filter: string | null;
  target: string;
  prompt: string;
  enabled: number;
};

declare module "./tables" {
  interface Tables {
    work: Listed & Lineage & Owner & WorkTable;
    tasks: Listed & Lineage & Owner & TaskTable;
    /** Its steps are rows of `work`. */
    plans: Listed & Owner & { goal: string; created_by: string; state: PlanState };
    schedules: Listed & Lineage & Owner & ScheduleTable;
    autopilot_rules: Listed & RuleTable;
    /** Each runner that may be alive. It keeps its place until it has ended, even once its item is cancelled. */
    runs: RunRow & {
      /** Which of the `max_concurrent_runs` places it is in. Runs that wait share theirs with what they wait for. */
      place: string;
      /** The item that it waits for. That lapses at `waits_until`, in case the waiter dies. */
      awaits: string | null;
      waits_until: string | null;
    };
    /** The agents with queued work, in the order in which they are served. Triggers add and remove them. */
    turns: {
      turn: Generated<number>;
      agent: string;
      /** 1 once all of the agent's work was found to be held. New work clears it, and counts as an arrival. */
      held: Generated<number>;
      arrivals: Generated<number>;
      /** JSON: why its runner cannot start, as a `Text`. */
      obstacle: string | null;
    };
    /** What each agent has worked on outside a run, since it last started on something. */
    recent_work: Omit<Lineage, "delegation_id"> & { agent: string; at: string };
  }
}

export type WorkRow = Selectable<Tables["work"]>;
export type RunRow = { id: string; work_id: string; agent: string };
export type PlacedRun = Selectable<Tables["runs"]>;
export type TurnRow = Selectable<Tables["turns"]>;
export type TaskRow = Selectable<Tables["tasks"]>;
export type PlanRow = Selectable<Tables["plans"]>;
export type ScheduleRow = Selectable<Tables["schedules"]>;
export type RuleRow = Selectable<Tables["autopilot_rules"]>;
