import type { Text } from "@/lib/common/text";
import type { Priority, TaskStatus } from "@/lib/policy/work";

export const statusText: Record<TaskStatus, Text> = {
  todo: { en: "To do", zh: "待辦" },
  in_progress: { en: "In progress", zh: "進行中" },
  blocked: { en: "Blocked", zh: "受阻" },
  done: { en: "Done", zh: "已完成" },
  cancelled: { en: "Cancelled", zh: "已取消" },
};

export const priorityText: Record<Priority, Text> = {
  low: { en: "Low", zh: "低" },
  medium: { en: "Medium", zh: "中" },
  high: { en: "High", zh: "高" },
  urgent: { en: "Urgent", zh: "緊急" },
};

export const text = {
  title: { en: "Tasks", zh: "任務" },
  description: {
    en: "The board that employees share. Assigning a task is decided like any other delegation.",
    zh: "AI 員工共用的任務看板。把任務指派給別人也算委派，同樣要經過判定。",
  },
  editTask: { en: "Edit task", zh: "編輯任務" },
  addTask: { en: "Add task", zh: "新增任務" },
  addTaskMeaning: {
    en: "A task waits on the board until its employee takes it up. To start a run now, send work from the Queue page.",
    zh: "任務會留在看板上，等 AI 員工自行接手。若要立刻執行，請到「佇列」頁面指派工作。",
  },
  task: { en: "Task", zh: "任務" },
  taskTitle: { en: "Title", zh: "標題" },
  details: { en: "Description", zh: "說明" },
  assignee: { en: "Assigned to", zh: "負責人" },
  unassigned: { en: "Unassigned", zh: "未指派" },
  priority: { en: "Priority", zh: "優先順序" },
  moveTo: { en: "Move to", zh: "移到" },
  showCancelled: { en: "Show cancelled", zh: "顯示已取消" },
  none: { en: "No tasks", zh: "沒有任務" },
  empty: { en: "No tasks yet", zh: "還沒有任務" },
  emptyHint: {
    en: "Employees add tasks with tasks_create, take them with tasks_claim and finish them with tasks_complete. Tasks assigned from this page appear the same way.",
    zh: "AI 員工用 tasks_create 建立任務、用 tasks_claim 接手、用 tasks_complete 完成。從這個頁面指派的任務也會出現在這裡。",
  },
};
