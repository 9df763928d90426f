import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import type { Reach } from "@/lib/policy/reach";
import type { Db } from "@/lib/store/store";
import type { Notice } from "./proposal";

type Link = { sender: string; target: string; amount: number };

/** Says how many schedules and grants rest on a right to delegate that a change takes away. */
export async function stoppedWorkNotices(
  db: Db,
  { before, after }: { before: Reach; after: Reach },
): Promise<Notice[]> {
  const stopped = (links: Link[]): Link[] =>
    links.filter(({ sender, target }) => {
      const [from, to] = [before.numbering.of(sender), before.numbering.of(target)];
      return from >= 0 && to >= 0 && before.allows(from, to) && !after.allows(from, to);
    });
  const amount = db.fn.countAll<number>().as("amount");
  const schedules = stopped(
    await db
      .selectFrom("schedules")
      .select(["sender", "target", amount])
      .where("next_at", "is not", null)
      .groupBy(["sender", "target"])
      .execute(),
  );
  const grants = stopped(
    await db
      .selectFrom("grants")
      .select(["delegator as sender", "delegate as target", amount])
      .where("revoked_at", "is", null)
      .where("expires", ">", new Date().toISOString())
      .groupBy(["delegator", "delegate"])
      .execute(),
  );
  return [...noticeOf(schedules, "schedule", "個排程"), ...noticeOf(grants, "grant", "項授權")];
}

function noticeOf(links: Link[], kind: "schedule" | "grant", zhKind: string): Notice[] {
  if (links.length === 0) return [];
  const total = links.reduce((sum, link) => sum + link.amount, 0);
  const pairs = links.slice(0, 3).map(({ sender, target }) => `${sender} → ${target}`);
  const hasMore = links.length > pairs.length;
  const text = {
    en: `This stops ${count(total, kind)} from working: ${pairs.join(", ")}${hasMore ? " and others" : ""}.`,
    zh: `這會讓 ${number(total)} ${zhKind}無法運作：${pairs.join("、")}${hasMore ? " 等" : ""}。`,
  };
  return [{ code: `${kind}s_stopped`, text }];
}
