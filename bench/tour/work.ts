import { OTHER, REPORT, TOP, type Scene } from "./scene";

const prompt = "Draft the quote";
const PLAN = { goal: prompt, steps: [{ description: prompt, agent: OTHER }] };
const SCHEDULE = { cron: "0 9 1 1 *", task: prompt, agent_id: OTHER };

export async function assign({ admin, manager, service, round }: Scene): Promise<void> {
  for (const person of [admin, manager]) {
    const task = await person("POST /api/tasks", { title: prompt, assigned_to: OTHER });
    await person("PATCH /api/tasks/{id}", { id: task.id, priority: "high" });
    const work = await person("POST /api/work", { agent_id: OTHER, prompt });
    for (const step of ["cancel", "retry", "cancel"]) await person(`POST /api/work/{id}/${step}`, { id: work.id });
    const plan = await person("POST /api/plans", PLAN);
    await person("POST /api/plans/{id}/cancel", { id: plan.id });
  }

  await admin("GET /api/schedules/preview", { cron: SCHEDULE.cron });
  const schedule = await admin("POST /api/schedules", SCHEDULE);
  await admin("PATCH /api/schedules/{id}", { id: schedule.id, paused: true });

  const rule = await admin("POST /api/autopilot", { name: "Orders", event: "webhook", agent_id: OTHER, prompt });
  await service("POST /api/webhook", { prompt });
  const message = {
    kind: "message",
    messageId: `order-${round}`,
    role: "user",
    parts: [{ kind: "text", text: prompt }],
  };
  await service("POST /a2a", { jsonrpc: "2.0", id: 1, method: "message/send", params: { message } });
  await admin("PATCH /api/autopilot/{id}", { id: rule.id, enabled: false });
  await admin("GET /api/autopilot");

  await admin("DELETE /api/schedules/{id}", { id: schedule.id });
  await admin("DELETE /api/autopilot/{id}", { id: rule.id });
}

export async function delegate({ tool, round }: Scene): Promise<void> {
  await tool(TOP, "list_agents");
  await tool(TOP, "agent_status", { agent_id: OTHER });
  await tool(TOP, "create_agent", { name: `child-${round}` });
  await tool(TOP, "agent_update", { agent_id: `child-${round}`, reports_to: REPORT });

  await tool(REPORT, "send_to_agent", { agent_id: "default", prompt });
  const { task_id } = await tool(TOP, "spawn_agent", { agent_id: REPORT, task: prompt });
  await tool(REPORT, "inbox_take");
  await tool(REPORT, "tasks_complete", { task_id });
  await tool(TOP, "task_status", { task_id });

  const task = await tool(TOP, "tasks_create", { title: prompt, assigned_to: REPORT });
  await tool(TOP, "tasks_update", { task_id: task.id, priority: "high" });
  await tool(REPORT, "tasks_claim", { task_id: task.id });
  await tool(TOP, "tasks_list");

  await tool(TOP, "create_task", PLAN);
  const schedule = await tool(TOP, "schedule_task", SCHEDULE);
  await tool(TOP, "schedules_list");
  await tool(TOP, "schedules_cancel", { schedule_id: schedule.id });
}
