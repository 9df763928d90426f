import type { ChangeHooks } from "@/lib/changes/hooks";
import { stoppedNotice } from "@/lib/changes/stopped-notice";

export const scheduleHooks: ChangeHooks = {
  async notices({ instance }, { effects }) {
    if (!effects.affectsRoutes) return [];
    const schedules = await instance.db
      .selectFrom("schedules")
      .select(["sender", "target"])
      .where("next_at", "is not", null)
      .execute();
    const stopped = schedules.filter(({ sender, target }) => effects.closes(sender, target));
    return stoppedNotice(
      "schedule",
      "個排程",
      stopped.map(({ sender, target }) => `${sender} → ${target}`),
    );
  },

  async endAccess(db, agent) {
    await db
      .deleteFrom("schedules")
      .where((where) => where.or({ sender: agent, target: agent }))
      .execute();
  },
};
