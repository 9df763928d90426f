export const text = {
  title: { en: "Schedules", zh: "排程" },
  description: {
    en: "Work that recurs. An employee's schedule is decided again, as that employee, each time it fires.",
    zh: "定期執行的工作。AI 員工建立的排程每次觸發時，都會以該員工的身分重新判定。",
  },
  addSchedule: { en: "Add schedule", zh: "新增排程" },
  cron: { en: "Cron line", zh: "Cron 表示式" },
  cronHint: { en: "Minute, hour, day, month, weekday", zh: "分、時、日、月、星期" },
  timezone: { en: "Time zone", zh: "時區" },
  nextTimes: { en: "Next times", zh: "接下來的執行時間" },
  next: { en: "Next:", zh: "下次：" },
  blocked: { en: "Cannot run at present", zh: "目前無法執行" },
  paused: { en: "Paused", zh: "已暫停" },
  presets: [
    { cron: "0 * * * *", label: { en: "Every hour", zh: "每小時" } },
    { cron: "0 9 * * MON-FRI", label: { en: "Weekdays at 9:00", zh: "平日 9:00" } },
    { cron: "0 9 * * MON", label: { en: "Mondays at 9:00", zh: "每週一 9:00" } },
    { cron: "0 9 1 * *", label: { en: "First of the month", zh: "每月 1 日" } },
  ],
  empty: { en: "No schedules yet", zh: "還沒有排程" },
  emptyHint: {
    en: "A schedule queues the same work at set times, such as a report every weekday morning. Admins add one here, and employees with schedule_task.",
    zh: "排程會在固定時間把同一項工作排入佇列，例如每個平日早上整理報表。管理員可以在這裡新增，AI 員工則使用 schedule_task。",
  },
};
