import { expect, test } from "./support";

const NAME = `=1+1 <img src=x onerror="alert(1)"> '&" __proto__`;
const DEPARTMENT = "<b>__proto__";
const NOTE = "line one\n<script>alert(2)</script>";

test("markup, quotes, line breaks, formula signs and __proto__ stay text on every page", async ({ admin, orgate }) => {
  const alerts: string[] = [];
  admin.on("dialog", (dialog) => alerts.push(dialog.message()));
  const agent = { id: "constructor", display_name: NAME, department: DEPARTMENT, reports_to: "chief-of-staff" };
  await orgate.api("POST", "/api/agents", { ...agent, note: NOTE });
  await orgate.api("PATCH", "/api/delegation/pairs", { add: [[NAME, "refunds"]] });
  await orgate.api("POST", "/api/tasks", { title: NAME, description: NOTE, assigned_to: agent.id });
  await orgate.api("POST", "/api/work", { agent_id: agent.id, prompt: NOTE });
  await orgate.api("POST", "/api/schedules", { agent_id: agent.id, name: NAME, task: NOTE, cron: "0 0 1 1 *" });
  const [from, to] = [DEPARTMENT, "support"].map((name) => ({ type: "department", name }));
  await orgate.api("POST", "/api/guardrails", { kind: "never", from, to });

  const shown = {
    "/employees?q=constructor": NAME,
    "/employees/constructor": NAME,
    "/chart?agent=constructor": NAME,
    "/delegation": NAME,
    "/explain?from=constructor&to=help-desk": DEPARTMENT,
    "/matrix": DEPARTMENT,
    "/guardrails": DEPARTMENT,
    "/tasks": NAME,
    "/queue": NAME,
    "/schedules": NAME,
    "/history": "<script>alert(2)</script>",
    "/audit": NAME,
  };
  for (const [path, words] of Object.entries(shown)) {
    await admin.goto(path);
    await expect.soft(admin.getByRole("main"), path).toContainText(words);
    await expect(admin.locator("main img[src=x], main b"), path).toHaveCount(0);
  }
  expect(alerts).toEqual([]);
  expect(await (await admin.request.get("/api/org/export")).text()).toContain(`"'=1+1 <img`);
});
