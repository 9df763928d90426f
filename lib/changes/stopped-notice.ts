import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import type { Notice } from "./proposal";

const MOST_NAMED = 10;

/** Says how many schedules or grants a change would stop, and names the first. */
export function stoppedNotice(kind: "schedule" | "grant", zhKind: string, stopped: readonly string[]): Notice[] {
  if (stopped.length === 0) return [];
  const distinct = [...new Set(stopped)];
  const [named, hasMore] = [distinct.slice(0, MOST_NAMED), distinct.length > MOST_NAMED];
  const text = {
    en: `This stops ${count(stopped.length, kind)} from working: ${named.join(", ")}${hasMore ? " and others" : ""}.`,
    zh: `這會讓 ${number(stopped.length)} ${zhKind}無法運作：${named.join("、")}${hasMore ? " 等" : ""}。`,
  };
  return [{ code: `${kind}s_stopped`, text }];
}
