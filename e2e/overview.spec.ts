import { allowed, appendRows, daysAgo, denied, TOOLS } from "../tests/audit/rows";
import { expect, expectAccessible, test } from "./support";

const TRAFFIC = [
  denied("help-desk", "refunds", daysAgo(3)),
  denied("help-desk", "refunds", daysAgo(3)),
  denied("renewals", "warehouse-lead", daysAgo(1)),
  allowed("renewals", "quote-writer", daysAgo(1)),
];

test("an admin sees the policy, findings, denials and changes, and they stay current", async ({ admin, orgate }) => {
  appendRows(orgate.home, TOOLS, TRAFFIC);
  await admin.goto("/");
  await expect(admin.getByRole("link", { name: /Policy in force Department/ })).toBeVisible();
  await expect(admin.getByRole("table", { name: "Denials per day" }).getByRole("row", { name: / 2 0$/ })).toHaveCount(
    1,
  );
  const first = admin.getByRole("region", { name: "Most denied" }).getByRole("listitem").first();
  await expect(first).toContainText(/Help Desk.*Refund Approver.*2 times/);
  await expect(first.getByRole("link")).toHaveAttribute("href", "/explain?from=help-desk&to=refunds");
  await expect(admin.getByRole("region", { name: "Recent changes" })).toContainText("Sample company loaded");

  appendRows(orgate.home, TOOLS, [denied("renewals", "refunds")]);
  orgate.write("config.toml", '[delegation]\npolicy = "heirarchy"\n');
  await expect(admin.getByRole("link", { name: /Denied in 30 days 4/ })).toBeVisible();
  await expect(admin.getByRole("link", { name: /None in force/ })).toBeVisible();
  await expect(admin.getByRole("region", { name: "Open findings" })).toContainText("heirarchy");
  await expectAccessible(admin);
});

test("a manager's overview has only the employees that they see", async ({ manager, orgate }) => {
  appendRows(orgate.home, TOOLS, TRAFFIC);
  await manager.goto("/");
  await expect(manager.getByRole("region", { name: "Most denied" }).getByRole("listitem")).toHaveText([
    /Renewals Desk/,
  ]);
  await expect(manager.getByRole("main")).not.toContainText(/help-desk|Open findings/);
  await expectAccessible(manager);
});

test.describe("on an empty home", () => {
  test.use({ home: "empty" });

  test("the overview leads to the first steps", async ({ admin }) => {
    await admin.goto("/");
    await admin.getByRole("link", { name: "Get started" }).click();
    await expect(admin).toHaveURL("/employees");
  });
});
