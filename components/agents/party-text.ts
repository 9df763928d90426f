import type { Text } from "@/lib/common/text";
import type { SystemSender } from "@/lib/policy/ids";

export const partyText = {
  unnamed: { en: "Not named", zh: "未指明" },
  hidden: { en: "Not visible to you", zh: "你沒有權限查看" },
  to: { en: "to", zh: "給" },
};

export const SENDER_NAMES: ReadonlyMap<string, Text> = new Map(
  Object.entries({
    dashboard: { en: "Dashboard", zh: "儀表板" },
    webhook: { en: "Webhook", zh: "Webhook" },
    "goal-loop-driver": { en: "Goal loop", zh: "目標迴圈" },
    cron: { en: "Schedule", zh: "排程" },
    heartbeat: { en: "Heartbeat", zh: "定時喚醒" },
    autopilot: { en: "Autopilot", zh: "自動化規則" },
    "a2a-client": { en: "A2A caller", zh: "A2A 呼叫端" },
  } satisfies Record<SystemSender | "a2a-client", Text>),
);
