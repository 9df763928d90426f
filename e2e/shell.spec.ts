import { expect, expectAccessible, test } from "./support";

test("each role is offered its own pages and controls", async ({ manager, auditor }) => {
  await manager.goto("/delegation");
  await expect(manager.getByRole("heading", { name: "This page is not for your role" })).toBeVisible();
  await expect(manager.getByRole("navigation").getByRole("link")).toHaveText([
    "Overview",
    "Employees",
    "Org chart",
    "Explain",
    "Grants",
    "Tasks",
    "Queue",
    "Plans",
    "Schedules",
    "Requests",
    "History",
  ]);
  await expectAccessible(manager);

  await auditor.goto("/delegation");
  await expect(auditor.getByRole("table", { name: "Cross-department pairs" })).toContainText("Sales Lead");
  await expect(auditor.getByRole("radio", { name: "Hierarchy" })).toBeDisabled();
  await expect(auditor.getByRole("switch")).toHaveCount(0);
  const controls = auditor.getByRole("main").getByRole("button", { name: /add|remove|save|rename|create|actions/i });
  await expect(controls).toHaveCount(0);
  await expectAccessible(auditor);
  for (const [path, table] of [
    ["/employees", "Employees"],
    ["/employees/sales-lead", "Direct reports"],
    ["/accounts", "People"],
  ]) {
    await auditor.goto(path);
    await expect(auditor.getByRole("table", { name: table })).toBeVisible();
    await expect(controls.or(auditor.getByRole("checkbox")).or(auditor.getByRole("textbox"))).toHaveCount(0);
  }
});

test("the keyboard reaches any employee or page", async ({ admin }) => {
  await admin.goto("/delegation");
  await expect(admin.getByRole("radiogroup")).toBeVisible();
  await admin.keyboard.press("Tab");
  await expect(admin.getByRole("link", { name: "Skip to content" })).toBeFocused();

  for (const [typed, heading] of [
    ["繁中", "繁中客服"],
    ["accounts", "Accounts"],
  ]) {
    await admin.keyboard.press("ControlOrMeta+k");
    await admin.getByRole("dialog").getByRole("combobox").fill(typed);
    await expect(admin.getByRole("option", { name: heading, selected: true })).toBeVisible();
    await expectAccessible(admin);
    await admin.keyboard.press("Enter");
    await expect(admin.getByRole("heading", { name: heading, level: 1 })).toBeVisible();
  }

  await admin.goto("/nowhere");
  await expect(admin.getByRole("heading", { name: "Page not found" })).toBeVisible();
  await expectAccessible(admin);
});

test("language and theme are remembered, and keep a draft", async ({ admin }) => {
  await admin.goto("/delegation");
  await admin.getByRole("radio", { name: "Hierarchy" }).check();
  await admin.getByRole("button", { name: "Theme" }).click();
  await admin.getByRole("menuitemradio", { name: "Dark" }).click();
  await admin.getByRole("button", { name: "Language" }).click();
  await admin.getByRole("menuitemradio", { name: "繁體中文" }).click();
  await expect(admin).toHaveTitle("委派權限 · Orgate");
  await expect(admin.getByRole("radio", { name: "僅限上下級" })).toBeChecked();
  await expect(admin.locator("html")).toHaveCSS("color-scheme", "dark");
  await expectAccessible(admin);

  const html = await (await admin.request.get("/employees")).text();
  expect(html).toContain('<html lang="zh-TW" data-theme="dark"');
});

test("a phone gets a drawer, and no page scrolls sideways", async ({ admin }) => {
  await admin.setViewportSize({ width: 390, height: 844 });
  await admin.goto("/employees/sales-lead");
  await expect(admin.getByRole("table", { name: "Direct reports" })).toBeVisible();
  for (const [link, table] of [
    ["Delegation", "Cross-department pairs"],
    ["Employees", "Employees"],
    ["Accounts", "People"],
  ]) {
    await admin.getByRole("button", { name: "Open navigation" }).click();
    await admin.getByRole("dialog").getByRole("link", { name: link }).click();
    await expect(admin.getByRole("table", { name: table })).toBeVisible();
    expect(await admin.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
  await expectAccessible(admin);
});
