import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { sharedFiles, write } from "../tests/support/home";
import { button, expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const names = (page: Page) => page.getByRole("table", { name: "Employees" }).locator("td:nth-child(2) a");

test.describe("an empty home", () => {
  test.use({ home: "empty" });

  test("teaches, and takes a first employee, even one whose id is new", async ({ admin, orgate }) => {
    await admin.goto("/employees");
    await admin.getByRole("link", { name: "Add your first employee" }).click();
    await admin.getByLabel("Display name").fill("Cron");
    await expect(admin.getByLabel("ID", { exact: true })).toHaveAccessibleDescription("This id is reserved.");
    await admin.getByLabel("Display name").fill("New");
    await admin.getByLabel("Department").fill("Customer Care/TW");
    await expect(admin.getByLabel("Department")).toHaveAccessibleDescription(/saved as "Customer-Care-TW"/);
    await expectAccessible(admin);
    await button(admin, "Review and add").click();
    await saveReview(admin, "Add employee");
    await expect(admin.getByRole("heading", { name: "New", level: 1 })).toBeVisible();
    expect(await orgate.api("GET", "/api/agents/new")).toMatchObject({ department: "Customer-Care-TW" });
  });

  test("offers the sample company", async ({ admin }) => {
    await admin.goto("/employees");
    await button(admin, "Load the sample company").waitFor();
    await expectAccessible(admin);
    await button(admin, "Load the sample company").click();
    await saveReview(admin);
    await expect(admin.getByText("25 employees in 7 departments")).toBeVisible();
  });
});

test("the directory is searched, sorted and filtered in the URL, and follows outside edits", async ({
  admin,
  orgate,
}) => {
  await admin.goto("/employees");
  await admin.getByRole("searchbox").fill("DESK");
  await admin.getByRole("combobox", { name: "Department" }).selectOption("support");
  await button(admin, "ID").click();
  await button(admin, "ID").click();
  await expect(admin).toHaveURL(/desc=true/);
  await admin.reload();
  await expect(names(admin)).toHaveText(["Returns Desk", "繁中客服", "Help Desk"]);
  await expectAccessible(admin);

  orgate.replace("agents/help-desk/agent.toml", "Help Desk", "Front Desk");
  await expect(names(admin).last()).toHaveText("Front Desk");
});

test("many employees move in one change, and departments merge", async ({ admin, orgate }) => {
  await admin.goto("/employees?department=research");
  await admin.getByRole("checkbox", { name: "Select all shown" }).check();
  await button(admin, "Set manager").click();
  await pickAgent(admin.getByRole("dialog").getByRole("button", { name: "Manager" }), "sales-lead");
  await button(admin, "Review").click();
  await expect(admin.getByRole("list", { name: "Edits" }).getByRole("listitem")).toHaveCount(2);
  await saveReview(admin);
  await expect(admin.getByRole("cell", { name: "Sales Lead" })).toHaveCount(2);

  await admin.getByRole("checkbox", { name: "Select Market Watch" }).check();
  await button(admin, "Set department").click();
  await admin.getByRole("dialog").getByRole("combobox").fill("marketing");
  await button(admin, "Review").click();
  await saveReview(admin);
  await expect(names(admin)).toHaveText(["Research Agent"]);

  await admin.goto("/employees?department=marketing");
  await button(admin, "Rename department").click();
  await admin.getByLabel("New name").fill("sales");
  await expect(admin.getByRole("dialog")).toContainText("This merges it into sales, which has 4 employees.");
  await expectAccessible(admin);
  await button(admin, "Review").click();
  await saveReview(admin);
  expect(await orgate.api("GET", "/api/agents/market-watch")).toMatchObject({
    department: "sales",
    reports_to: "sales-lead",
  });
});

test("a loop is refused, and a stale form shows both versions", async ({ admin, orgate }) => {
  const before = sharedFiles(orgate.home);
  await admin.goto("/employees/sales-lead");
  await expect(admin.getByRole("link", { name: "Show in chart" })).toHaveAttribute("href", "/chart?agent=sales-lead");
  await expectAccessible(admin);
  await pickAgent(button(admin, "Manager"), "renewals");
  await button(admin, "Review and save").click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("loop");
  await saveReview(admin, "Back");
  expect(sharedFiles(orgate.home)).toEqual(before);

  await button(admin, "Discard").click();
  await admin.getByLabel("Display name").fill("Head of Sales");
  await orgate.api("PATCH", "/api/agents", { ids: ["sales-lead"], department: "revenue" });
  await expect(admin.getByRole("group", { name: "Saved in the meantime" })).toContainText("revenue");
  await button(admin, "Apply my draft on top").click();
  await button(admin, "Review and save").click();
  await saveReview(admin);
  expect(await orgate.api("GET", "/api/agents/sales-lead")).toMatchObject({
    display_name: "Head of Sales",
    department: "revenue",
  });
});

test("removing asks who takes the reports, and reusing the id is confirmed", async ({ admin, orgate }) => {
  await admin.goto("/employees/sales-lead");
  await button(admin, "Remove").click();
  await pickAgent(button(admin, "Who takes its 3 reports?"), "renewals");
  await button(admin, "Review").click();
  await expect(admin.getByRole("list", { name: "Edits" })).toContainText("Pair removed");
  await saveReview(admin, "Remove");
  await expect(admin).toHaveURL("/employees");
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({
    reports_to: "chief-of-staff",
    reports: ["lead-qualifier", "quote-writer"],
  });

  await admin.getByRole("link", { name: "Add employee" }).click();
  await admin.getByLabel("Display name").fill("Sales Lead");
  await button(admin, "Review and add").click();
  await button(admin, "Reuse anyway").click();
  await saveReview(admin, "Add employee");
  await expect(admin).toHaveURL("/employees/sales-lead");
});

test("drift is shown and never promoted by an edit, and an unregistered employee is adopted", async ({
  admin,
  orgate,
}) => {
  write(
    orgate.home,
    "agents/stray/agent.toml",
    orgate.read("agents/renewals/agent.toml").replaceAll(/renewals/gi, "stray"),
  );
  orgate.replace("agents/renewals/agent.toml", '"sales-lead"', '"chief-of-staff"');
  await admin.goto("/employees/renewals");
  await expect(admin.getByText("agent.toml claims:")).toContainText("Chief of Staff");
  await expectAccessible(admin);
  await admin.getByLabel("Display name").fill("Renewals");
  await admin.keyboard.press("Enter");
  await saveReview(admin);
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({
    display_name: "Renewals",
    reports_to: "sales-lead",
  });

  await admin.goto("/employees/stray");
  await button(admin, "Adopt").click();
  await saveReview(admin);
  await expect(button(admin, "Manager")).toContainText("Sales Lead");
  await expect(admin.getByText("Not in org.toml")).toBeHidden();
});

test("a broken org.toml is named and offers no Save, and a draft waits for the repair", async ({ admin, orgate }) => {
  const good = orgate.read("org.toml");
  orgate.write("org.toml", "[agents");
  await admin.goto("/employees");
  await expect(admin.getByRole("main").getByRole("alert")).toContainText("line 1");
  await admin.getByRole("link", { name: "Bookkeeper" }).click();
  orgate.write("org.toml", good);
  await expect(button(admin, "Manager")).toContainText("Finance Lead");
  await admin.getByLabel("Display name").fill("Accountant");

  orgate.write("org.toml", "[agents");
  await expect(button(admin, "Review and save")).toBeHidden();
  orgate.write("org.toml", good);
  await expect(admin.getByRole("textbox", { name: "Display name" })).toHaveValue("Accountant");
});

test("a manager sees and edits only within their reach", async ({ manager, orgate }) => {
  await manager.goto("/employees");
  await expect(names(manager)).toHaveText([
    "Chief of Staff",
    "Lead Qualifier",
    "Quote Writer",
    "Renewals Desk",
    "Sales Lead",
    "Warehouse Lead",
  ]);
  await expect(manager.getByRole("cell").getByRole("checkbox")).toHaveCount(3);
  await expectAccessible(manager);

  await manager.getByRole("link", { name: "Renewals Desk" }).click();
  // Until then, "Manager" is the directory's column.
  await expect(manager.getByRole("heading", { name: "Renewals Desk" })).toBeVisible();
  await pickAgent(button(manager, "Manager"), "warehouse-lead");
  await button(manager, "Review and save").click();
  await expect(manager.getByRole("dialog")).toContainText("The manager must be sales-lead or someone below it.");
  await saveReview(manager, "Back");
  await pickAgent(button(manager, "Manager"), "quote-writer");
  await button(manager, "Review and save").click();
  await saveReview(manager);
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ reports_to: "quote-writer" });

  await manager.goto("/employees/warehouse-lead");
  await expect(button(manager, "Propose a change")).toBeVisible();
  await expect(manager.getByRole("textbox")).toHaveCount(0);
  for (const hiddenOrMissing of ["bookkeeper", "nobody"]) {
    await manager.goto(`/employees/${hiddenOrMissing}`);
    await expect(manager.getByRole("heading", { name: "No such employee" })).toBeVisible();
  }
});

test("every department has a colour of its own", async ({ admin }) => {
  await admin.goto("/employees");
  const badges = admin.getByRole("cell").locator("[title][style]");
  await expect(badges.first()).toBeVisible();
  const shown = await badges.evaluateAll((all) => all.map((one) => [one.textContent, getComputedStyle(one).color]));
  const colours = [...new Map(shown as [string, string][]).values()];
  expect(colours.length).toBeGreaterThan(5);
  expect(new Set(colours).size).toBe(colours.length);
});

test("with org.toml gone, no page claims that anyone has no manager or department", async ({ admin, orgate }) => {
  rmSync(join(orgate.home, "org.toml"));
  for (const path of ["/employees", "/employees/sales-lead", "/delegation"]) {
    await admin.goto(path);
    await expect(admin.getByRole("link", { name: "Repair in Doctor" })).toBeVisible();
    const claims = admin.getByText(/No manager|No department|0 departments|Nobody reports/);
    await expect(claims.filter({ visible: true })).toHaveCount(0);
    await expectAccessible(admin);
  }
});

test("an admin pauses an employee, and undoes that from the history", async ({ admin, orgate }) => {
  await admin.goto("/employees/renewals");
  await button(admin, "Pause").click();
  await expect(admin.getByRole("dialog").getByText(/\d+ routes lost/)).toBeVisible();
  await expectAccessible(admin);
  await saveReview(admin, "Pause");
  await button(admin, "Resume").waitFor();
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ status: "paused" });

  await admin.goto("/history");
  await expect(admin.getByText("Employee paused")).toBeVisible();
  await admin.getByRole("button", { name: "Undo" }).first().click();
  await saveReview(admin, "Undo");
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ status: "active" });
});

test.describe("in a Chinese browser, with Chinese and Latin names", () => {
  test.use({ locale: "zh-TW" });

  test("the pages that the server draws wake without an error", async ({ admin, orgate }) => {
    const departments = { renewals: "財務部", refunds: "客服", shipping: "倉儲", invoicing: "Zeta" };
    for (const [id, department] of Object.entries(departments)) {
      const { revision } = await orgate.api("GET", `/api/agents/${id}`);
      await orgate.api("PATCH", `/api/agents/${id}`, { department, display_name: `${department}專員`, revision });
    }
    const errors = [];
    admin.on("pageerror", (error) => errors.push(error.message));
    for (const path of ["/employees", "/chart", "/delegation"]) {
      await admin.goto(path);
      await expect(admin.locator("html")).toHaveAttribute("lang", "zh-TW");
    }
    expect(errors).toEqual([]);
  });
});
