import { readFileSync } from "node:fs";
import { allowed, appendRows, daysAgo, denied, gatewayCall, SECURITY, TOOLS } from "../tests/audit/rows";
import { expect, expectAccessible, pickAgent, test } from "./support";

const rowsOf = (page) => page.getByRole("table", { name: "Audit" }).locator("tbody tr[data-index]");

test("an auditor filters, searches, exports and follows a denial", async ({ auditor, orgate }) => {
  appendRows(orgate.home, TOOLS, [
    denied("renewals", "refunds", daysAgo(9)),
    "not a row",
    gatewayCall("renewals", "spawn_agent", { agent_id: "quote-writer", task: "A private matter" }, daysAgo(2)),
    denied("help-desk", "bookkeeper", daysAgo(1)),
  ]);
  await auditor.goto("/audit");
  await expect(auditor.getByText("Skipped 1 unreadable line.")).toBeVisible();
  await expect(auditor.getByRole("row", { name: /Delegated.*Renewals Desk.*Quote Writer/ })).toBeVisible();
  await expectAccessible(auditor);

  await auditor.getByRole("combobox", { name: "Kind" }).selectOption("denial");
  await expect(rowsOf(auditor)).toHaveCount(2);
  await auditor.getByLabel("From", { exact: true }).fill(daysAgo(5).slice(0, 16));
  await expect(rowsOf(auditor)).toHaveText([/Help Desk.*Bookkeeper/]);
  await auditor.getByRole("searchbox", { name: "Search" }).fill("private");
  await auditor.getByRole("button", { name: "Clear filters" }).click();

  await pickAgent(auditor.getByRole("button", { name: "Employee", exact: true }), "renewals");
  await auditor.getByRole("combobox", { name: "Reason" }).selectOption("different_department");
  await expect(rowsOf(auditor)).toHaveCount(1);
  const [download] = await Promise.all([
    auditor.waitForEvent("download"),
    auditor.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  expect(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n"),
  ).toEqual([
    "time,kind,event,who,target,reason,details",
    expect.stringContaining("denial,delegation_denied,renewals,refunds,different_department"),
  ]);
  await rowsOf(auditor).getByRole("link", { name: "Explain" }).click();
  await expect(auditor).toHaveURL(/\/explain\?from=renewals&to=refunds$/);
});

test("new rows arrive while the page is live, and older ones on scrolling", async ({ admin, orgate }) => {
  appendRows(
    orgate.home,
    TOOLS,
    Array.from({ length: 250 }, (_, index) => allowed(`old-${index}`, "refunds", daysAgo(1))),
  );
  await admin.goto("/audit?kind=delegation");
  await expect(rowsOf(admin).first()).toContainText("old-249");
  appendRows(orgate.home, TOOLS, [allowed("newcomer", "refunds")]);
  await expect(rowsOf(admin).first()).toContainText("newcomer");

  await admin.getByRole("switch", { name: "Live" }).click();
  appendRows(orgate.home, TOOLS, [allowed("latecomer", "refunds")]);
  await expect(async () => {
    await admin.getByRole("table", { name: "Audit" }).evaluate((table) => table.parentElement.scrollBy(0, 20_000));
    await expect(admin.getByText("251 rows.", { exact: true })).toBeVisible({ timeout: 200 });
  }).toPass();
  await admin.getByRole("switch", { name: "Live" }).click();
  await expect(admin.getByText("252 rows.", { exact: true })).toBeVisible();
});

test("a changed row is found, and a manager is kept out", async ({ admin, manager, orgate }) => {
  orgate.write(SECURITY, orgate.read(SECURITY).replace('"timestamp":"2', '"timestamp":"1'));
  await admin.goto("/audit");
  await admin.getByRole("button", { name: "Verify" }).click();
  await expect(admin.getByRole("dialog")).toContainText("Broken at line 2");
  for (const path of ["", "/export", "/verify"])
    expect((await manager.request.get(`/api/audit${path}`)).status()).toBe(403);
});
