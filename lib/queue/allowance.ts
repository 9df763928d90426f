import { sql } from "kysely";
import type { Refusal } from "@/lib/common/refusal";
import type { Instance } from "@/lib/core/instance";
import { workRefusals } from "@/lib/gate/work-refusals";
import { readSettingsFile, settingsOf } from "@/lib/home/settings-file";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { enqueue, type NewWork } from "./enqueue";

type Sent = Pick<NewWork, "sender" | "owner" | "source" | "source_id" | "message_id">;

/**
 * Why this work may not join the queue, if its sender has all that it may waiting. Each agent, person, token and rule
 * has an allowance of its own. Schedules need none, since each has one firing at a time.
 */
export async function overAllowance({ dir }: Instance, db: Db, work: Sent): Promise<Refusal | undefined> {
  if (work.source === "schedule") return undefined;
  const limit = limitIn(dir);
  const rule = work.source === "autopilot" ? work.source_id : null;
  const { rows: last } = await sql`select 1 from work indexed by work_waiting_by_sender
    where state = 'queued' and source != 'schedule' and sender = ${work.sender} and owner is ${work.owner ?? null}
      and iif(source = 'autopilot', source_id, null) is ${rule}
    limit 1 offset ${limit - 1}`.execute(db);
  return last.length === 0 || (await isRepeat(db, work)) ? undefined : workRefusals.too_many_waiting({ limit });
}

const lastLimits = new Map<string, number>();

/** A slip elsewhere in the settings must not lift the limit. */
function limitIn(dir: string): number {
  const limit =
    settingsOf(dir).value?.max_waiting_per_sender ??
    lastLimits.get(dir) ??
    readSettingsFile(null).max_waiting_per_sender;
  lastLimits.set(dir, limit);
  return limit;
}

async function isRepeat(db: Db, { message_id }: Sent): Promise<boolean> {
  if (!message_id) return false;
  return (await db.selectFrom("work").select("seq").where("message_id", "=", message_id).execute()).length > 0;
}

/** Queues work within its sender's allowance, or refuses. `db` is a transaction, so two cannot take the last place. */
export async function admit(instance: Instance, db: Db, work: NewWork): Promise<WorkRow> {
  const refusal = work.state === "pending" ? undefined : await overAllowance(instance, db, work);
  if (refusal) throw refusal;
  return enqueue(db, work);
}
