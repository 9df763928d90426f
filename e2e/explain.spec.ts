import type { Page } from "@playwright/test";
import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });

test("a denial shows the compared values, and one click prepares its fix", async ({ admin }) => {
  await admin.goto("/explain");
  await pickAgent(admin.getByRole("button", { name: "Sender", exact: true }), "renewals");
  await pickAgent(admin.getByRole("button", { name: "Target", exact: true }), "invoicing");
  await expect(verdict(admin)).toContainText("Denied");
  await expect(admin.getByRole("table", { name: "Values compared" })).toContainText(/sales.*finance/);
  await expectAccessible(admin);

  await admin.getByRole("button", { name: "Add the pair" }).click();
  await expect(admin.getByRole("dialog")).toContainText("2 routes gained");
  await saveReview(admin);
  await expect(verdict(admin)).toContainText("Allowed");
});

test("sales against Sales shows both, and offers the merge", async ({ admin, orgate }) => {
  await orgate.api("PATCH", "/api/agents", { ids: ["renewals"], department: "Sales" });
  await admin.goto("/explain?from=quote-writer&to=renewals");
  await expect(verdict(admin)).toContainText(/"sales".*"Sales"/);
  await admin.getByRole("button", { name: "Merge departments" }).click();
  await saveReview(admin);
  await expect(verdict(admin)).toContainText('both in "sales"');
});

test("an auditor sees the fixes and the path, and can apply nothing", async ({ auditor }) => {
  await auditor.goto("/explain?from=renewals&to=invoicing");
  const fixes = auditor.getByRole("region", { name: "Smallest fixes" });
  await expect(fixes.getByRole("listitem")).toHaveCount(3);
  await expect(fixes.getByRole("button")).toHaveCount(0);
  await fixes.getByRole("link", { name: "Check that route" }).click();
  const steps = auditor.getByRole("list", { name: "Reporting line" }).getByRole("link");
  await expect(steps).toHaveText(["Renewals Desk", "Sales Lead", "Chief of Staff"]);
  await auditor.getByRole("button", { name: "Swap sender and target" }).click();
  await expect(steps).toHaveText(["Chief of Staff", "Sales Lead", "Renewals Desk"]);
});

test("a manager can ask only about those they see, and can request the pair", async ({ manager, orgate }) => {
  await manager.goto("/explain?from=warehouse-lead&to=renewals");
  await manager.getByRole("button", { name: "Ask for a pair" }).click();
  await saveReview(manager, "Send request");
  expect(JSON.stringify(await orgate.api("GET", "/api/requests"))).toContain("Pair renewals with warehouse-lead");
  await manager.goto("/explain?from=renewals&to=invoicing");
  await expect(manager.getByText("not found or not visible")).toBeVisible();
});
