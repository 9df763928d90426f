import { randomUUID } from "node:crypto";
import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { storableText } from "@/lib/common/storable-text";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { paging, readPage, type Page, type Paging } from "@/lib/core/paging";
import { refusals } from "@/lib/core/refusals";
import { handOver, senderOf, targetOf } from "@/lib/gate/hand-over";
import { workRefusals } from "@/lib/gate/work-refusals";
import type { Snapshot } from "@/lib/home/snapshot";
import { latestWorkOf } from "@/lib/operations/work/read-work";
import { isDiscreet, summaryOf, type WorkItem } from "@/lib/operations/work/show-work";
import { WORK_LIMITS } from "@/lib/policy/work";
import { nextFirings } from "@/lib/queue/cron";
import { ruleOnQueued } from "@/lib/queue/hold";
import { agentId, byId, grantId, prompt, recordId } from "@/lib/queue/inputs";
import { ownerOf } from "@/lib/queue/owner";
import { objectionToStart } from "@/lib/queue/recheck";
import type { Owner, ScheduleRow } from "@/lib/store/work";
import { workVisibleTo, type VisibleWork } from "@/lib/visibility";

export type Schedule = Omit<ScheduleRow, "seq" | "sender" | "target" | "depth" | "by_autopilot" | keyof Owner> & {
  /** `cron` for an admin's. Either is null if hidden from the asker. */
  sender: string | null;
  agent_id: string | null;
  /** The person or token behind `cron`. */
  creator_name: string | null;
  paused: boolean;
  /** Set if a firing would wait or be refused at present. As for work, the cause is only for people who see both. */
  blocked: { reason: string | null; message: string | null } | null;
  /** The work of its latest firing. */
  last: WorkItem | null;
  editable: boolean;
};

async function findSchedules(context: Context, { id, ...page }: Paging & { id?: string }): Promise<Page<Schedule>> {
  const visible = workVisibleTo(context);
  let query = context.instance.db.selectFrom("schedules").selectAll().where(visible.rowsOf("schedules"));
  if (id) query = query.where("id", "=", id);
  const { items: rows, next } = await readPage(query, page);
  const latest = await latestWorkOf(context, rows);
  const snapshot = context.instance.home.snapshot();
  const items = rows.map((row) => {
    const {
      seq: _seq,
      depth: _depth,
      by_autopilot: _cause,
      owner: _owner,
      owner_name: _name,
      sender,
      target,
      ...schedule
    } = row;
    return {
      ...schedule,
      sender: visible.mask(sender),
      agent_id: visible.mask(target),
      creator_name: visible.personBehind(sender, row),
      paused: schedule.next_at === null,
      blocked: blockOn(context, snapshot, visible, row),
      last: latest.get(schedule.id) ?? null,
      editable: visible.mayChangeSchedule(row),
    };
  });
  return { items, next };
}

function blockOn(context: Context, snapshot: Snapshot, visible: VisibleWork, row: ScheduleRow): Schedule["blocked"] {
  const { instance, t } = context;
  const ruling = ruleOnQueued(snapshot, { ...row, source: "schedule" });
  const objection = objectionToStart(instance, ruling, row);
  if (!objection) return null;
  if (isDiscreet(context, visible, row)) return { reason: null, message: null };
  return { reason: objection.reason, message: t(objection.cause) };
}

async function editableSchedule(context: Context, id: string): Promise<Schedule> {
  const [schedule] = (await findSchedules(context, { id, limit: 1 })).items;
  if (!schedule) throw refusals.not_found({ id });
  if (!schedule.editable) throw workRefusals.not_its_creator({ id });
  return schedule;
}

const timing = {
  cron: z.string().trim().max(256).describe("Five fields, such as 0 9 * * MON-FRI"),
  cron_timezone: z.string().trim().max(64).default("UTC").describe("An IANA name, such as Asia/Taipei"),
};

export const listSchedules = operation({
  route: "GET /api/schedules",
  summary: "Schedules, newest first",
  roles: [...PEOPLE, "agent"],
  input: z.strictObject(paging),
  run: findSchedules,
});

export const previewSchedule = operation({
  route: "GET /api/schedules/preview",
  summary: "The next five times of a cron line",
  roles: PEOPLE,
  input: z.strictObject(timing),
  run: (_context, { cron, cron_timezone }) => ({ times: nextFirings(cron, cron_timezone, 5) }),
});

export const createSchedule = operation({
  route: "POST /api/schedules",
  summary: "Schedule recurring work. An admin's is sent as cron; an agent's is decided again, as that agent, each time",
  roles: ["admin", "agent"],
  status: 201,
  input: z.strictObject({
    ...timing,
    task: prompt,
    name: storableText.trim().max(WORK_LIMITS.titleCharacters).optional().describe("How the task begins, if left out"),
    agent_id: agentId.optional().describe("Who does it; you, if left out"),
    delegation_id: grantId,
  }),
  async run(context, { cron, cron_timezone, task, name, agent_id, delegation_id: grant }) {
    const { instance, actor } = context;
    const [next_at] = nextFirings(cron, cron_timezone);
    const [id, sender] = [randomUUID(), senderOf(context, "cron")];
    const target = targetOf(context, agent_id);
    const request = { sender, target, grant, mayBeSelf: true, permission: "can_schedule_tasks" } as const;
    await handOver(context, "schedule_task", [request], async ([pass]) => {
      const held = await instance.db.selectFrom("schedules").select("id").where("sender", "=", sender).execute();
      if (actor.role === "agent" && held.length >= WORK_LIMITS.schedulesPerAgent)
        throw workRefusals.too_many_schedules();
      const schedule = {
        id,
        name: name || summaryOf(task),
        cron,
        cron_timezone,
        task,
        next_at,
        created_at: new Date().toISOString(),
      };
      await instance.db
        .insertInto("schedules")
        .values({ ...schedule, ...ownerOf(context), ...pass! })
        .execute();
    });
    return editableSchedule(context, id);
  },
});

export const updateSchedule = operation({
  route: "PATCH /api/schedules/{id}",
  summary: "Pause or resume a schedule",
  roles: ["admin", "manager"],
  input: z.strictObject({ id: recordId, paused: z.boolean() }),
  async run(context, { id, paused }) {
    const { cron, cron_timezone, agent_id, name } = await editableSchedule(context, id);
    const next_at = paused ? null : nextFirings(cron, cron_timezone)[0];
    await context.instance.db.updateTable("schedules").set({ next_at }).where("id", "=", id).execute();
    const type = paused ? "schedule_paused" : "schedule_resumed";
    await auditEvent(context, { type, agent: agent_id ?? "", details: { id, name } });
    return editableSchedule(context, id);
  },
});

export const deleteSchedule = operation({
  route: "DELETE /api/schedules/{id}",
  summary: "Delete a schedule",
  roles: ["admin", "manager", "agent"],
  input: byId,
  async run(context, { id }) {
    const { agent_id, name } = await editableSchedule(context, id);
    await context.instance.db.deleteFrom("schedules").where("id", "=", id).execute();
    await auditEvent(context, { type: "schedule_deleted", agent: agent_id ?? "", details: { id, name } });
    return { id };
  },
});
