import * as z from "zod";
import { writeEvents, type AuditEvent } from "@/lib/audit/event";
import { findLosses, forgetLoss, recordEnds, type Loss } from "@/lib/audit/losses";
import { ADMINS, operation } from "@/lib/core/operation";
import { DAY_MS } from "@/lib/store/traffic";
import { describeLoss, lossText, type DescribedLoss } from "./losses";

export const acceptAuditLoss = operation({
  summary: "Stop reporting audit rows that are gone",
  roles: ADMINS,
  input: z.strictObject({ older_than_days: z.coerce.number<number | string>().int().min(1).optional() }),
  async run({ instance: { dir }, actor, via, t }, { older_than_days }): Promise<{ accepted: DescribedLoss[] }> {
    const latest = older_than_days ? Date.now() - older_than_days * DAY_MS : Infinity;
    const due = (): Loss[] => findLosses(dir).filter(({ until }) => until < latest);
    const losses = due();
    if (losses.length === 0) return { accepted: [] };
    // Logged first, and a failure stops it: a loss must not go without a trace.
    const events = losses.map((loss): AuditEvent => ({
      type: "audit_loss_accepted",
      details: { note: lossText(loss).en },
    }));
    await writeEvents(dir, events, { actor: actor.name, via });
    // That append has set aside the record of a cut in its own file, under another name.
    const isLogged = ({ log, from }: Loss): boolean => losses.some((loss) => loss.log === log && loss.from === from);
    for (const loss of due().filter(isLogged)) await forgetLoss(dir, loss);
    await recordEnds(dir);
    return { accepted: losses.map((loss) => describeLoss(loss, t)) };
  },
});
