import { appendFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { button, chooseAction, expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const ECHO = 'runner = ["cat"]\n';

const column = (page: Page, name: string) => page.getByRole("region", { name });

async function fillWork(form: Locator, agent: string, instructions: string) {
  await pickAgent(button(form, "Employee"), agent);
  await form.getByRole("textbox", { name: "Instructions" }).fill(instructions);
}

test("an admin assigns a task, moves it and edits it", async ({ admin, orgate }) => {
  await admin.goto("/tasks");
  await expect(admin.getByText("No tasks yet")).toBeVisible();
  await button(admin, "Add task").click();
  await admin.getByRole("textbox", { name: "Title" }).fill("Call <b>CustCo</b>");
  await pickAgent(button(admin, "Assigned to"), "renewals");
  await expectAccessible(admin);
  await saveReview(admin, "Add task");
  await expect(column(admin, "To do")).toContainText(/Call <b>CustCo<\/b>.*Renewals Desk/);

  await chooseAction(admin, "Call <b>CustCo</b>", "In progress");
  await column(admin, "In progress").getByRole("listitem").dragTo(column(admin, "Blocked"));
  await expect(column(admin, "Blocked")).toContainText("CustCo");
  await expectAccessible(admin);

  // What changes while the form is open is not undone by saving it.
  await button(admin, "Call <b>CustCo</b>").click();
  await admin.getByRole("textbox", { name: "Title" }).fill("Call Globex");
  const [{ id }] = (await orgate.api("GET", "/api/tasks")).items;
  await orgate.api("PATCH", `/api/tasks/${id}`, { status: "done" });
  await saveReview(admin);
  await expect(column(admin, "Done")).toContainText("Call Globex");
});

test("work is sent, cancelled, tried again, and shows its output", async ({ admin, orgate }) => {
  await admin.goto("/queue");
  await expect(admin.getByText("No runner is set")).toBeVisible();
  await button(admin, "Send work").click();
  const dialog = admin.getByRole("dialog");
  await fillWork(dialog, "shipping", "Ship order 118");
  await saveReview(admin, "Send work");
  await expect(admin.getByRole("row", { name: /Queued Ship order 118 .*Shipping Coordinator/ })).toBeVisible();
  await expectAccessible(admin);

  await button(admin, "Ship order 118").click();
  await button(dialog, "Cancel this work").click();
  await expect(dialog).toContainText("Cancelled");
  orgate.write("orgate/settings.toml", ECHO);
  await button(dialog, "Try again").click();
  await expect(dialog.getByRole("region", { name: "Output" })).toContainText("Ship order 118");
  await admin.reload();
  await expect(dialog).toContainText("Done");
  await expectAccessible(admin);
});

test("each form that hands over work can attach a grant of the employee's", async ({ admin, orgate }) => {
  const [{ delegation_id }] = (await orgate.api("GET", "/api/grants")).items;
  const dialog = admin.getByRole("dialog");
  const grant = dialog.getByRole("combobox", { name: "Under the grant" });
  const newest = async (list: string) => (await orgate.api("GET", `/api/${list}`)).items[0];

  for (const [path, open, named, confirm, list] of [
    ["/schedules", "Add schedule", "Name", "Add schedule", "schedules"],
    ["/plans", "Add plan", "Goal", "Start plan", "work"],
    ["/tasks", "Add task", "Title", "Add task", "tasks"],
  ]) {
    await admin.goto(path);
    await button(admin, open).click();
    await dialog.getByRole("textbox", { name: named }).fill("Research");
    if (list === "tasks") await pickAgent(button(dialog, "Assigned to"), "research-agent");
    else await fillWork(dialog, "research-agent", "Read the file");
    await grant.selectOption(delegation_id);
    await saveReview(admin, confirm);
    expect(await newest(list)).toMatchObject({ delegation_id });
    if (list === "schedules") await expect(admin.getByRole("link", { name: delegation_id })).toBeVisible();
  }

  await admin.goto("/queue");
  await button(admin, "Send work").click();
  await fillWork(dialog, "research-agent", "Read it again");
  await grant.selectOption(delegation_id);
  await expect(grant).toContainText("documents.read");
  await orgate.api("DELETE", `/api/grants/${delegation_id}`);
  await expect(grant).not.toContainText("CustCo");
  await expect(grant).toHaveAccessibleDescription("This grant has ended.");
  await button(dialog, "Send work").click();
  await expect(dialog.getByRole("alert")).toContainText("revoked");
  await pickAgent(button(dialog, "Employee"), "renewals");
  await expect(grant).toBeHidden();
  await saveReview(admin, "Send work");
  expect(await newest("work")).toMatchObject({ delegation_id: null });
});

test("refused work says why, and leads to the explanation", async ({ admin, orgate }) => {
  orgate.write("orgate/settings.toml", "take_bus_queue = true\n");
  const line = {
    type: "agent_message",
    message_id: "m",
    agent_id: "refunds",
    payload: "Refund",
    sender_agent: "renewals",
  };
  const unsigned = { ...line, payload: "Hurry", sender_agent: undefined };
  appendFileSync(join(orgate.home, "bus_queue.jsonl"), `${JSON.stringify(line)}\n${JSON.stringify(unsigned)}\n`);
  await admin.goto("/queue");
  await admin.getByRole("tab", { name: "Refused 2" }).click();
  await expect(admin.getByRole("row", { name: /Refused Hurry/ })).toContainText("Not named");
  const row = admin.getByRole("row", { name: /Refused Refund/ });
  await expect(row).toContainText('renewals ("sales") and refunds ("finance") share no department');
  await row.getByRole("link", { name: "Explain" }).click();
  await expect(admin).toHaveURL("/explain?from=renewals&to=refunds");
});

test("work for a paused employee is refused in the form, which keeps the draft", async ({ admin, orgate }) => {
  orgate.replace("agents/renewals/agent.toml", '"active"', '"paused"');
  await admin.goto("/queue");
  await button(admin, "Send work").click();
  const dialog = admin.getByRole("dialog");
  await fillWork(dialog, "renewals", "Call CustCo");
  await button(dialog, "Send work").click();
  await expect(dialog.getByRole("alert")).toContainText("renewals is not active");
  await expect(dialog.getByRole("link", { name: "Explain" })).toHaveAttribute(
    "href",
    "/explain?from=dashboard&to=renewals",
  );
  await expect(dialog.getByRole("textbox", { name: "Instructions" })).toHaveValue("Call CustCo");
});

test("a plan stops at a failed step, and goes on when that is tried again", async ({ admin, orgate }) => {
  orgate.write("orgate/settings.toml", 'runner = ["false"]\n');
  await admin.goto("/plans");
  await button(admin, "Add plan").click();
  await admin.getByRole("textbox", { name: "Goal" }).fill("Renew CustCo");
  for (const [index, agent] of ["quote-writer", "shipping", "invoicing"].entries()) {
    if (index > 0) await button(admin, "Add step").click();
    await fillWork(admin.getByRole("group", { name: `Step ${index + 1}` }), agent, `Ask ${agent}`);
  }
  await button(admin, "Remove step 2").click();
  await expectAccessible(admin);
  await saveReview(admin, "Start plan");

  const steps = admin.getByRole("article", { name: "Renew CustCo" }).getByRole("listitem");
  await expect(steps).toHaveText([/Ask quote-writer.*Failed/, /Ask invoicing.*Not yet/]);
  await expectAccessible(admin);
  orgate.write("orgate/settings.toml", ECHO);
  await button(admin, "Ask quote-writer").click();
  await button(admin, "Try again").click();
  await expect(admin.getByRole("dialog")).toContainText("Done");
  await admin.keyboard.press("Escape");
  await expect(steps).toHaveText([/Done/, /Done/]);
});

test("a manager is shown as the creator of a task for their boss, and can change it", async ({ manager, orgate }) => {
  await manager.goto("/tasks");
  await button(manager, "Add task").click();
  await manager.getByRole("textbox", { name: "Title" }).fill("Approve");
  await pickAgent(button(manager, "Assigned to"), (await orgate.api("GET", "/api/agents/sales-lead")).reports_to);
  await saveReview(manager, "Add task");
  await button(manager, "Approve").click();
  await expect(manager.getByRole("dialog")).toContainText(/Created by\s*manager@/);
  await manager.getByRole("textbox", { name: "Title" }).fill("Sign");
  await saveReview(manager);
  await expect(column(manager, "To do")).toContainText("Sign");
});

test("a manager cancels their plan from a step on, after a confirmation", async ({ manager }) => {
  await manager.goto("/plans");
  await button(manager, "Add plan").click();
  await manager.getByRole("textbox", { name: "Goal" }).fill("Renew CustCo");
  for (const [index, words] of ["Draft", "Check", "Send"].entries()) {
    if (index > 0) await button(manager, "Add step").click();
    await fillWork(manager.getByRole("group", { name: `Step ${index + 1}` }), "renewals", words);
  }
  await saveReview(manager, "Start plan");
  const plan = manager.getByRole("article", { name: "Renew CustCo" });
  await expect(plan).toContainText("manager@");

  await button(manager, "Check").click();
  const step = manager.getByRole("dialog", { name: "Work" });
  const question = manager.getByRole("dialog", { name: "Cancel the plan from step 2?" });
  await button(step, "Cancel the plan from here").click();
  await expectAccessible(manager);
  await button(question, "Keep them").click();
  await expect(step).toContainText("Not yet");
  await button(step, "Cancel the plan from here").click();
  await button(question, "Cancel these steps").click();
  await expect(step).toContainText("Cancelled");
  await expect(step.getByRole("button", { name: /Try again|Cancel/ })).toHaveCount(0);
  await button(step, "Close").click();
  await expect(plan.getByRole("listitem")).toHaveText([/Queued/, /Cancelled/, /Cancelled/]);
});

test("a schedule shows its next times, and can be paused and removed", async ({ admin, orgate }) => {
  await admin.goto("/schedules");
  await button(admin, "Add schedule").click();
  const dialog = admin.getByRole("dialog");
  const times = dialog.getByRole("region", { name: "Next times" });
  await dialog.getByRole("textbox", { name: "Name" }).fill("Digest");
  await fillWork(dialog, "market-watch", "Sum up the week");
  const question = admin.waitForEvent("dialog").then((asked) => asked.dismiss().then(() => asked.message()));
  await admin.keyboard.press("Escape");
  expect(await question).toBe("Discard what you have typed?");
  await dialog.getByRole("textbox", { name: "Cron line" }).fill("0 25 * * *");
  await expect(times).toContainText("hour");
  await expect(times.getByRole("listitem")).toHaveCount(0);
  await dialog.getByRole("combobox", { name: "Time zone" }).fill("Asia/Taipei");
  await button(dialog, "Mondays at 9:00").click();
  await expect(times.getByRole("listitem")).toHaveText(Array(5).fill(/^Monday.*9:00\sAM/));
  await expectAccessible(admin);
  await saveReview(admin, "Add schedule");
  expect((await orgate.api("GET", "/api/schedules")).items[0].next_at).toContain("T01:00:00");
  await admin.getByRole("button", { name: /^Next: .*9:00\sAM/ }).click();
  await expect(admin.getByRole("region", { name: "Next times" }).getByRole("listitem")).toHaveCount(5);
  await admin.keyboard.press("Escape");

  await admin.getByRole("switch").click();
  await expect(admin.getByRole("listitem", { name: "Digest" })).toContainText("Paused");
  await expectAccessible(admin);
  await chooseAction(admin, "Digest", "Remove");
  await saveReview(admin, "Remove");
  await expect(admin.getByText("No schedules yet")).toBeVisible();
});

test("a schedule that cannot run says so, and leads to the reason", async ({ admin, orgate }) => {
  await orgate.api("POST", "/api/schedules", { agent_id: "renewals", task: "Call", cron: "0 0 29 2 *" });
  await orgate.api("PUT", "/api/agents/renewals/status", { status: "paused" });
  await admin.goto("/schedules");
  const row = admin.getByRole("listitem", { name: "Call" });
  await expect(row).toContainText("Cannot run at present");
  await expectAccessible(admin);
  await row.getByRole("link", { name: "Explain" }).click();
  await expect(admin.getByRole("status", { name: "Verdict" })).toContainText("renewals is not active");
});

test("an autopilot rule hands work over on its event", async ({ admin, orgate }) => {
  await admin.goto("/autopilot");
  await button(admin, "Add rule").click();
  const dialog = admin.getByRole("dialog");
  await dialog.getByRole("textbox", { name: "Name" }).fill("Orders");
  await dialog.getByRole("combobox", { name: "When" }).selectOption("A webhook arrives");
  await dialog.getByRole("textbox", { name: "Only if its event is" }).fill("order");
  await fillWork(dialog, "purchasing", "Ship it");
  await expectAccessible(admin);
  await saveReview(admin, "Add rule");
  await chooseAction(admin, "Orders", "Edit");
  await pickAgent(button(dialog, "Employee"), "shipping");
  await saveReview(admin);

  await orgate.api("POST", "/api/webhook", { event: "order" });
  await expect(admin.getByRole("listitem", { name: "Orders" })).toContainText("Queued");
  await expectAccessible(admin);
  await admin.getByRole("switch").click();
  await expect(admin.getByRole("switch")).not.toBeChecked();
  expect(await orgate.api("POST", "/api/webhook", { event: "order" })).toMatchObject({ triggered: [] });
  await chooseAction(admin, "Orders", "Show its runs");
  await expect(admin.getByRole("row", { name: /Ship it.*Shipping Coordinator/ })).toHaveCount(1);
});

test.describe("with work in two departments", () => {
  test.beforeEach(async ({ orgate }) => {
    for (const agent_id of ["renewals", "bookkeeper"]) {
      const words = `For ${agent_id}`;
      await orgate.api("POST", "/api/tasks", { title: words, assigned_to: agent_id });
      await orgate.api("POST", "/api/work", { agent_id, prompt: words });
      await orgate.api("POST", "/api/plans", { goal: words, steps: [{ description: "Begin", agent: agent_id }] });
      await orgate.api("POST", "/api/schedules", { name: words, agent_id, task: "Again", cron: "0 0 29 2 *" });
      await orgate.api("POST", "/api/autopilot", { name: words, agent_id, prompt: "Look", event: "work_failed" });
    }
  });

  test("a manager sees and assigns only within reach", async ({ manager }) => {
    const main = manager.getByRole("main");
    for (const path of ["/schedules", "/plans", "/queue", "/tasks"]) {
      await manager.goto(path);
      await expect(main).toContainText("For renewals");
      await expect(main).not.toContainText(/bookkeeper/i);
    }
    await button(manager, "Add task").click();
    await manager.getByRole("textbox", { name: "Title" }).fill("Draft a quote");
    await expect(button(manager.getByRole("dialog"), "Add task")).toBeDisabled();
    await pickAgent(button(manager, "Assigned to"), "quote-writer");
    await saveReview(manager, "Add task");
    await expect(column(manager, "To do")).toContainText("Draft a quote");
    await manager.goto("/autopilot");
    await expect(main.getByRole("heading", { level: 1 })).not.toHaveText("Autopilot");
  });

  test("a manager reads nothing that the admin gave the top agent", async ({ manager, orgate }) => {
    const words = "For the top";
    await orgate.api("POST", "/api/tasks", { title: words, assigned_to: "default" });
    await orgate.api("POST", "/api/plans", { goal: words, steps: [{ description: words, agent: "default" }] });
    await orgate.api("POST", "/api/schedules", { agent_id: "default", task: words, cron: "0 0 29 2 *" });
    for (const path of ["/schedules", "/plans", "/queue", "/tasks"]) {
      await manager.goto(path);
      await expect(manager.getByRole("main")).toContainText("For renewals");
      await expect(manager.getByRole("main")).not.toContainText(words);
    }
  });

  test("a manager is told who made a plan and a schedule, and cannot cancel the admin's step", async ({
    manager,
    orgate,
  }) => {
    const [{ creator_name }] = (await orgate.api("GET", "/api/plans")).items;
    await manager.goto("/schedules");
    await expect(manager.getByRole("listitem", { name: "For renewals" })).toContainText(`Created by ${creator_name}`);
    await manager.goto("/plans");
    await expect(manager.getByRole("article", { name: "For renewals" })).toContainText(creator_name);
    await button(manager, "Begin").click();
    await expect(manager.getByRole("dialog")).toContainText(creator_name);
    await expect(manager.getByRole("button", { name: /^Cancel/ })).toHaveCount(0);
  });

  test("an auditor sees everything, and is offered no change", async ({ auditor }) => {
    const main = auditor.getByRole("main");
    for (const path of ["/autopilot", "/schedules", "/plans", "/queue", "/tasks"]) {
      await auditor.goto(path);
      await expect(main).toContainText("For bookkeeper");
      await expect(main.getByRole("button", { name: /^(Add|Send|Cancel) / })).toHaveCount(0);
      await expect(main.getByRole("switch", { disabled: false })).toHaveCount(0);
    }
    await button(auditor, "For bookkeeper").click();
    await expect(auditor.getByRole("dialog").getByRole("button")).toHaveAccessibleName("Close");
    await expectAccessible(auditor);
  });

  test("an admin filters the queue and cancels a plan", async ({ admin }) => {
    await admin.goto("/queue");
    await pickAgent(button(admin, "Employee"), "renewals");
    await admin.getByRole("combobox", { name: "Source" }).selectOption("Dashboard");
    await expect(admin.getByRole("row")).toHaveText([/Status/, /For renewals/]);
    await admin.goto("/plans");
    const plan = admin.getByRole("article", { name: "For renewals" });
    await button(plan, "Cancel plan").click();
    await saveReview(admin, "Stop and cancel");
    await expect(plan.getByRole("listitem")).toContainText("Cancelled");
  });
});

test("a long queue loads as it is scrolled", async ({ admin, orgate }) => {
  for (let number = 1; number <= 120; number++)
    await orgate.api("POST", "/api/work", { agent_id: "shipping", prompt: `Order ${number}` });
  await admin.goto("/queue");
  await expect(async () => {
    await admin.getByRole("row").last().scrollIntoViewIfNeeded();
    await expect(button(admin, "Order 1")).toBeVisible({ timeout: 200 });
  }).toPass({ intervals: [0] });
  expect(await admin.getByRole("row").count()).toBeLessThan(50);
});
