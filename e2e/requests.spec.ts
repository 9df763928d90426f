import type { Page } from "@playwright/test";
import { expect, expectAccessible, saveReview, test } from "./support";

const requestsOn = (page: Page) => page.getByRole("list", { name: "Requests" }).getByRole("listitem");

async function askForPair(manager: Page, other: string) {
  await manager.getByRole("button", { name: "Ask for a pair" }).click();
  await manager.getByRole("textbox", { name: "With" }).fill(other);
  await saveReview(manager, "Send request");
}

test("a manager's refused change becomes a request that an admin approves", async ({ manager, admin, orgate }) => {
  await manager.goto("/employees/renewals");
  await manager.getByRole("combobox", { name: "Department" }).fill("finance");
  await manager.getByRole("button", { name: "Review and save" }).click();
  await manager.getByRole("textbox", { name: "Why it is needed" }).fill("It chases invoices now");
  await expectAccessible(manager);
  await saveReview(manager, "Send request");
  await expect(requestsOn(manager)).toHaveText([/Change renewals/]);

  await admin.goto("/requests");
  await expect(requestsOn(admin)).toHaveText([
    /Change renewals.*Department: finance.*manager@example.com.*chases invoices/,
  ]);
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Review" }).click();
  await expect(admin.getByRole("dialog").getByRole("listitem").first()).toContainText(/Renewals Desk.*sales.*finance/);
  await saveReview(admin, "Approve");
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ department: "finance" });
  await admin.getByRole("tab", { name: "Closed" }).click();
  await expect(requestsOn(admin)).toHaveText([/Approved.*admin@example.com/]);
});

test("a manager asks for a new employee and for a removal", async ({ manager, admin, orgate }) => {
  await manager.goto("/employees/renewals");
  await manager.getByRole("button", { name: /^Remove/ }).click();
  await saveReview(manager, "Send request");
  await manager.getByRole("link", { name: "Ask for an employee" }).click();
  await manager.getByRole("textbox", { name: "Display name" }).fill("Demo Booker");
  await manager.getByRole("button", { name: /^Review/ }).click();
  await saveReview(manager, "Send request");

  await admin.goto("/requests");
  await expect(requestsOn(admin)).toHaveText([/Remove renewals/, /Add the employee demo-booker/]);
  await requestsOn(admin).last().getByRole("button", { name: "Review" }).click();
  await saveReview(admin, "Approve");
  expect(await orgate.api("GET", "/api/agents/demo-booker")).toMatchObject({ reports_to: "sales-lead" });
});

test("one pair is withdrawn and another declined, while an auditor only watches", async ({
  manager,
  admin,
  auditor,
}) => {
  await manager.goto("/requests");
  await askForPair(manager, "Bookkeeper");
  await askForPair(manager, "Nobody Known");
  await auditor.goto("/requests");
  await expect(requestsOn(auditor)).toHaveCount(2);
  await expect(requestsOn(auditor).getByRole("button")).toHaveCount(0);

  await requestsOn(manager).first().getByRole("button", { name: "Withdraw" }).click();
  await expect(requestsOn(manager)).toHaveCount(1);
  await admin.goto("/requests");
  await admin.getByRole("button", { name: "Review" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText('No employee is called "Nobody Known"');
  await admin.getByRole("button", { name: "Decline this request" }).click();
  await admin.getByRole("textbox", { name: "Reason" }).fill("Whom do you mean?");
  await saveReview(admin, "Decline");

  await manager.getByRole("tab", { name: "Closed" }).click();
  await expect(requestsOn(manager)).toHaveText([/Declined.*Whom do you mean\?/, /Withdrawn/]);
});
