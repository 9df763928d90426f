import { forgetConnection } from "@/lib/home/connect/connection";
import type { Write } from "@/lib/store/short-transactions";
import { changeHooks } from "./hooks";
import type { Notice } from "./proposal";

export const ACCESS_ENDS: Notice = {
  code: "access_ends",
  text: {
    en: "This removes employees. Their tokens, grants, schedules, queued work and managers' access end for good, and their autopilot rules are switched off.",
    zh: "這會移除 AI 員工。他們的權杖、授權、排程、排隊中的工作與主管帳號權限都會永久終止，自動化規則也會被關閉。",
  },
};

/** Ends all that a removed agent held, so that none of it passes to a later agent with the same id. Safe to repeat. */
export function endingAccessOf(dir: string, id: string, at: string): Write {
  return async (db) => {
    await db.replaceInto("removed_agents").values({ id, at }).execute();
    await db.deleteFrom("imprints").where("agent", "=", id).execute();
    for (const hooks of changeHooks()) await hooks.endAccess?.(db, id, at);
    forgetConnection(dir, id);
  };
}
