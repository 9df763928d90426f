import type { Page } from "@playwright/test";
import { write, writeHome } from "../tests/support/home";
import { generateOrg } from "../tests/support/org";
import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const card = (page: Page, id: string) => page.locator(`[data-agent="${id}"]`);
const selection = (page: Page) => page.getByRole("region", { name: "Selected employee" });

test("the sample opens whole, and a selection lights up its reach by reason", async ({ admin }) => {
  await admin.setViewportSize({ width: 1360, height: 860 });
  await admin.goto("/chart");
  await expect(admin.getByRole("treeitem")).toHaveCount(25);
  for (const each of await admin.getByRole("treeitem").all()) await expect(each).toBeInViewport({ ratio: 0.99 });
  await expect(admin.locator("[data-link=pair]")).toHaveCount(4);

  await admin.getByRole("treeitem", { name: "Ticket Triage" }).click();
  await expect(admin).toHaveURL(/agent=ticket-triage/);
  await expect(selection(admin)).toContainText("may delegate to 6 employees");
  await expect(card(admin, "help-desk")).toContainText("Below");
  await expect(card(admin, "chief-of-staff")).toContainText("Above");
  await expect(card(admin, "returns-desk")).toContainText("Same dept.");
  await expect(card(admin, "on-call")).toContainText("Pair");
  await expect(card(admin, "invoicing")).not.toContainText(/Below|Above|Same dept|Pair/);
  await expectAccessible(admin);

  await admin.getByRole("button", { name: "Focus on team" }).click();
  await expect(admin.getByRole("treeitem")).toHaveCount(3);
  await selection(admin).getByRole("button", { name: "Pair 1" }).click();
  await admin.getByRole("option", { name: "On-call Responder" }).click();
  await expect(card(admin, "on-call")).toBeInViewport();
});

test("an admin moves employees by dragging and by keyboard, and a loop is refused", async ({ admin, orgate }) => {
  await admin.setViewportSize({ width: 1360, height: 860 });
  await admin.goto("/chart");
  await card(admin, "renewals").dragTo(card(admin, "finance-lead"), { steps: 4 });
  await expect(admin.getByRole("dialog", { name: "Move Renewals Desk under Finance Lead" })).toContainText("gained");
  await saveReview(admin);
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ reports_to: "finance-lead" });
  await expect(card(admin, "renewals")).toHaveAttribute("aria-selected", "true");

  await admin.getByRole("tree").focus();
  for (const [key, id] of [
    ["ArrowLeft", "finance-lead"],
    ["ArrowRight", "renewals"],
    ["ArrowDown", "invoicing"],
  ] as const) {
    await admin.keyboard.press(key);
    await expect(card(admin, id)).toHaveAttribute("aria-selected", "true");
  }
  await admin.keyboard.press("m");
  await expect(admin.getByRole("combobox")).toBeFocused();
  await admin.keyboard.type("bookkeeper");
  await expect(admin.getByRole("option")).toHaveCount(1);
  await admin.keyboard.press("Enter");
  await saveReview(admin);
  expect(await orgate.api("GET", "/api/agents/invoicing")).toMatchObject({ reports_to: "bookkeeper" });
  await expect(admin.getByRole("tree")).toBeFocused();

  await card(admin, "finance-lead").dragTo(card(admin, "bookkeeper"), { steps: 4 });
  await expect(admin.getByRole("dialog")).toContainText("reporting loop");
});

test("a manager gets their part, and an auditor moves nobody", async ({ manager, auditor }) => {
  await manager.goto("/chart?agent=renewals");
  await expect(manager.getByRole("treeitem")).toHaveCount(6);
  await expect(manager.getByRole("button", { name: "Move" })).toBeVisible();
  await manager.goto("/chart?agent=invoicing");
  await expect(manager.getByText("not found or not visible")).toBeVisible();

  await auditor.goto("/chart?agent=renewals");
  await expect(selection(auditor)).toContainText("may delegate to 4 employees");
  await expect(auditor.getByRole("button", { name: "Move" })).toBeHidden();
});

test.describe("a faulty org", () => {
  const agents = [
    { id: "ceo" },
    { id: "aide", reports_to: "ceo" },
    { id: "yin", reports_to: "yang" },
    { id: "yang", reports_to: "yin" },
    { id: "under-yin", reports_to: "yin" },
    { id: "stray", reports_to: "gone" },
    { id: "under-stray", reports_to: "stray" },
    { id: "loner" },
  ];
  test.use({ home: { prepare: (dir) => writeHome({ agents }, dir) } });

  test("has everyone drawn and each fault flagged, even without org.toml", async ({ admin, orgate }) => {
    await admin.goto("/chart");
    await expect(admin.getByRole("treeitem")).toHaveCount(agents.length);
    await expect(card(admin, "yin")).toContainText("Loop: reports to yang");
    await expect(admin.locator("[data-link=loop]")).toHaveCount(1);
    await expect(card(admin, "stray")).toContainText('Manager "gone" is missing');
    await expect(card(admin, "loner")).toContainText("Also at the top");
    const count = (await admin.getByRole("button", { name: "In a loop" }).boundingBox())!;
    const drawing = (await admin.getByRole("tree").locator("..").boundingBox())!;
    expect(count.y + count.height, "the counts cover no card").toBeLessThanOrEqual(drawing.y);
    await expectAccessible(admin);

    orgate.write("org.toml", "[agents");
    await expect(admin.getByText("Managers and departments cannot be read")).toBeVisible();
    await expect(admin.getByRole("treeitem")).toHaveCount(agents.length);
  });
});

test.describe("10,000 employees, 5,000 of them under one manager", () => {
  const rows = generateOrg(10_000, "flat").agents.map(
    ({ id, reports_to = "", department = "" }) =>
      `[agents.${id}]\nreports_to = "${reports_to}"\ndepartment = "${department}"\n`,
  );
  test.use({ home: { prepare: (dir) => write(dir, "org.toml", rows.join("")) } });

  test("open readable, page through the team, are found by search, and are drawn only on screen", async ({ admin }) => {
    await admin.goto("/chart");
    await expect(card(admin, "agent-0")).toBeInViewport();
    expect((await card(admin, "agent-1").boundingBox())!.height).toBeGreaterThan(30);
    await admin.getByRole("button", { name: "4,990 more" }).click();
    await expect(admin.getByRole("button", { name: "12 earlier" })).toBeVisible();

    await pickAgent(admin.getByRole("button", { name: "Find an employee" }), "agent-9998");
    await expect(card(admin, "agent-9998")).toBeInViewport();
    await expect(admin).toHaveURL(/agent=agent-9998/);
    await admin.reload();
    await expect(card(admin, "agent-9998")).toBeInViewport();

    await admin.getByRole("button", { name: "Clear selection" }).click();
    await admin.getByRole("button", { name: "Expand all" }).click();
    await expect(card(admin, "agent-0")).toBeInViewport();
    expect(await admin.locator("main *").count()).toBeLessThan(2000);
  });
});

test("the chart pans, zooms and folds", async ({ admin }) => {
  await admin.goto("/chart");
  const root = card(admin, "chief-of-staff");
  const start = (await root.boundingBox())!;
  await admin.mouse.move(start.x + 20, start.y - 80);
  await admin.mouse.down();
  await admin.mouse.move(start.x + 80, start.y - 80, { steps: 2 });
  await admin.mouse.up();
  await expect.poll(async () => Math.round((await root.boundingBox())!.x - start.x)).toBe(60);
  await admin.getByRole("button", { name: "Zoom out" }).click();
  await expect.poll(async () => (await root.boundingBox())!.width).toBeLessThan(start.width);

  await root.getByTitle("Collapse").click();
  await expect(admin.getByRole("treeitem")).toHaveCount(1);
  await expect(root).toContainText("24");
});

test("the chart fits a resized window, until it is panned or zoomed", async ({ admin }) => {
  async function expectWhole() {
    await expect(admin.getByRole("treeitem")).toHaveCount(25);
    for (const each of await admin.getByRole("treeitem").all()) await expect(each).toBeInViewport({ ratio: 0.99 });
  }
  await admin.setViewportSize({ width: 1900, height: 1200 });
  await admin.goto("/chart");
  await card(admin, "renewals").click();
  await admin.setViewportSize({ width: 1360, height: 860 });
  await expectWhole();
  await admin.setViewportSize({ width: 400, height: 700 });
  await expect(card(admin, "renewals")).toBeInViewport({ ratio: 0.99 });

  await admin.getByRole("button", { name: "Zoom in" }).click();
  const view = admin.getByRole("tree").locator("> div");
  const zoomed = (await view.getAttribute("style"))!;
  const drawn = await admin.getByRole("treeitem").count();
  await admin.setViewportSize({ width: 1360, height: 860 });
  await expect(admin.getByRole("treeitem")).not.toHaveCount(drawn);
  await expect(view).toHaveAttribute("style", zoomed);

  await admin.getByRole("button", { name: "Fit to view" }).click();
  await admin.setViewportSize({ width: 700, height: 700 });
  await expectWhole();
});
