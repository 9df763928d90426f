import { defineRefusals } from "@/lib/common/refusal";
import { count, quote } from "@/lib/common/text";
import { WORK_LIMITS } from "@/lib/policy/work";

export const workRefusals = defineRefusals({
  depth_exceeded: () => ({
    status: 403,
    en: `This work is already ${WORK_LIMITS.depth} delegations deep, which is the limit. Complete it instead of passing it on. Work that you completed counts for an hour, or until you start on other work.`,
    zh: `這項工作已經轉派 ${WORK_LIMITS.depth} 層，達到上限。請直接完成，不要再轉派。已完成的工作在一小時內仍會計入，除非開始處理其他工作。`,
  }),
  beyond_token: ({ id }: { id: string }) => ({
    status: 403,
    en: `${quote(id)} is not among the agents that this token may reach.`,
    zh: `${quote(id)} 不在這個權杖可聯絡的 AI 員工之中。`,
  }),
  wrong_state: ({ id, state }: { id: string; state: string }) => ({
    status: 409,
    en: `That is not possible while ${quote(id)} is ${state}.`,
    zh: `${quote(id)} 目前的狀態是 ${state}，無法執行這項操作。`,
  }),
  not_yours: ({ id }: { id: string }) => ({
    status: 403,
    en: `Only the creator of ${quote(id)}, its assignee or someone above them may change it.`,
    zh: `只有 ${quote(id)} 的建立者、負責人或他們的上級可以修改。`,
  }),
  not_its_creator: ({ id }: { id: string }) => ({
    status: 403,
    en: `Only the creator of ${quote(id)} or someone above them may change it.`,
    zh: `只有 ${quote(id)} 的建立者或其上級可以修改。`,
  }),
  not_your_plan: () => ({
    status: 403,
    en: "This is a step of someone else's plan. Only the plan's creator or someone above them may cancel or retry it.",
    zh: "這是別人計畫中的步驟，只有計畫的建立者或其上級可以取消或重試。",
  }),
  assignee_out_of_reach: ({ id }: { id: string }) => ({
    status: 403,
    en: `You may not delegate to the assignee of ${quote(id)}, so you cannot change it.`,
    zh: `你不能委派給 ${quote(id)} 的負責人，因此無法修改這項任務。`,
  }),
  assignee_required: () => ({
    status: 422,
    en: "Choose an assignee. Only an admin can leave a task for anyone to claim.",
    zh: "請指定負責人。只有管理員可以建立開放認領的任務。",
  }),
  task_taken: ({ id }: { id: string }) => ({
    status: 409,
    en: `The task ${quote(id)} is another agent's, so it cannot be claimed.`,
    zh: `任務 ${quote(id)} 已由其他 AI 員工負責，無法認領。`,
  }),
  task_changed: ({ id }: { id: string }) => ({
    status: 409,
    en: `Someone else changed the task ${quote(id)} at the same moment. Nothing was saved.`,
    zh: `其他人同時修改了任務 ${quote(id)}，沒有儲存任何變更。`,
  }),
  grant_required: () => ({
    status: 403,
    en: "Work under a grant needs a named assignee, and only a run under that grant can work on it or pass it on.",
    zh: "附帶授權的工作必須指定負責人，且只有在該授權下執行時才能處理或轉派。",
  }),
  invalid_cron: ({ cron, cause }: { cron: string; cause: string }) => ({
    status: 422,
    en: `${quote(cron)} is not a usable cron line: ${cause}. An example is "0 9 * * MON-FRI".`,
    zh: `${quote(cron)} 不是可用的 cron 運算式：${cause}。範例："0 9 * * MON-FRI"。`,
  }),
  invalid_timezone: ({ timezone }: { timezone: string }) => ({
    status: 422,
    en: `${quote(timezone)} is not a time zone. Use a name such as Asia/Taipei or UTC.`,
    zh: `${quote(timezone)} 不是有效的時區，請使用 Asia/Taipei 或 UTC 這類名稱。`,
  }),
  too_many_waiting: ({ limit }: { limit: number }) => ({
    status: 429,
    en: `This sender has as much work waiting as one sender may, which is ${count(limit, "item")}. Send it again once some has started, or ask an admin to raise max_waiting_per_sender.`,
    zh: `這個發送者等待中的工作已達上限 ${limit} 項。請等部分工作開始後再送，或請管理員調高 max_waiting_per_sender。`,
  }),
  schedule_overlap: () => ({
    status: 409,
    en: "Another firing of this schedule is queued or running, and a schedule never overlaps itself.",
    zh: "這個排程還有另一次工作在等待或執行中，同一個排程不會重疊執行。",
  }),
  too_many_schedules: () => ({
    status: 422,
    en: `An agent has at most ${WORK_LIMITS.schedulesPerAgent} schedules. Cancel one first.`,
    zh: `每位 AI 員工最多只能有 ${WORK_LIMITS.schedulesPerAgent} 個排程，請先取消一個。`,
  }),
});
