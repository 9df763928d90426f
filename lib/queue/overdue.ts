import { sql } from "kysely";
import { count } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { settingsOf } from "@/lib/home/settings-file";
import type { Db } from "@/lib/store/store";
import type { WorkRow } from "@/lib/store/work";
import { resumePlan } from "./advance-plan";
import { settle } from "./settle";

// Work that is taken from the inbox has no process to watch, so only the clock tells that its agent has gone.

/** Fails the taken items that are past the time limit of a run, and gives their ids. */
export async function endOverdue(instance: Instance): Promise<string[]> {
  const seconds = settingsOf(instance.dir).value?.run_timeout_seconds;
  if (seconds === undefined) return [];
  const { rows } = await sql<WorkRow>`select * from work indexed by work_taken
    where state = 'running' and dispatcher is null and started_at < ${new Date(Date.now() - seconds * 1000).toISOString()}
    limit 100`.execute(instance.db);
  const cause = {
    en: `The employee took it from the inbox, and did not complete it within ${count(seconds, "second")}.`,
    zh: `AI 員工從收件匣取走這項工作後，沒有在 ${seconds} 秒內完成。`,
  };
  const ended: string[] = [];
  for (const item of rows)
    if (await settle(instance, item, { state: "failed", reason: "timed_out", cause })) ended.push(item.id);
  return ended;
}

export function isOverdue({ state, reason, dispatcher }: WorkRow): boolean {
  return state === "failed" && reason === "timed_out" && dispatcher === null;
}

/** Its agent was only slow, and its result must not be lost. Undefined if someone has retried it meanwhile. */
export async function reopenOverdue(db: Db, item: WorkRow): Promise<WorkRow | undefined> {
  const reopened = await db
    .updateTable("work")
    .set({ state: "running", reason: null, message: null, finished_at: null })
    .where((where) => where.and({ id: item.id, state: "failed", attempt: item.attempt }))
    .returningAll()
    .executeTakeFirst();
  if (reopened && item.source === "plan") await resumePlan(db, item);
  return reopened;
}
