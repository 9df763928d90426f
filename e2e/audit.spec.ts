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
  await auditor.getByLabel("From", { exact: true }).fill(daysAgo(5).slice(0, 10));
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
  await expect(admin.getByRole("switch", { name: "Live" })).not.toBeChecked();
  appendRows(orgate.home, TOOLS, [allowed("latecomer", "refunds")]);
  await expect(async () => {
    await admin.getByRole("table", { name: "Audit" }).evaluate((table) => table.parentElement.scrollBy(0, 20_000));
    await expect(admin.getByText("251 rows.", { exact: true })).toBeVisible({ timeout: 200 });
  }).toPass();
  await admin.getByRole("switch", { name: "Live" }).click();
  await expect(admin.getByText("252 rows.", { exact: true })).toBeVisible();
});

test.describe("far from UTC", () => {
  test.use({ timezoneId: "Asia/Taipei" });

  test("a date alone is that whole day, and a time narrows it", async ({ auditor, orgate }) => {
    const times = ["04T23:59", "05T00:00", "05T23:59", "06T00:00"];
    appendRows(
      orgate.home,
      TOOLS,
      times.map((time, index) => allowed(`sender-${index}`, "refunds", `2025-03-${time}:30+08:00`)),
    );
    await auditor.goto("/audit?until=2025-03-05");
    await expect(rowsOf(auditor)).toHaveCount(3);
    await auditor.getByLabel("From", { exact: true }).fill("2025-03-05");
    await expect(rowsOf(auditor)).toHaveText([/sender-2/, /sender-1/]);
    await auditor.getByLabel("Until what time").fill("00:00");
    await expect(rowsOf(auditor)).toHaveText([/sender-1/]);
  });
});

test("a removed employee can be chosen, and a removed guardrail is named", async ({ admin }) => {
  const rule = { kind: "never", from: { type: "agent", name: "refunds" }, to: { type: "agent", name: "bookkeeper" } };
  const { id } = await (await admin.request.post("/api/guardrails", { data: rule })).json();
  await expect(await admin.request.delete(`/api/guardrails/${id}`)).toBeOK();
  const { revision } = await (await admin.request.get("/api/agents/refunds")).json();
  await expect(await admin.request.delete("/api/agents/refunds", { data: { revision } })).toBeOK();
  await admin.goto("/audit");
  await admin.getByRole("button", { name: "Employee", exact: true }).click();
  await admin.getByRole("dialog").getByRole("combobox").fill("refunds");
  await admin.getByRole("option", { name: "Look for a removed employee by id: refunds" }).click();
  await expect(rowsOf(admin).first()).toContainText(/Change.*refunds/);
  await expect(rowsOf(admin).nth(1)).toContainText(/Guardrail removed.*refunds.*never reaches.*Bookkeeper/);
});

test("rows that were cut off are reported", async ({ admin, orgate }) => {
  await admin.request.post("/api/tokens", { data: { role: "auditor" } });
  orgate.write(SECURITY, orgate.read(SECURITY).replace(/[^\n]+\n$/, ""));
  await admin.goto("/audit");
  await expect(admin.getByText("security_audit.jsonl no longer ends as it did")).toBeVisible();
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Verify" }).click();
  await expect(admin.getByRole("dialog")).toContainText("Rows are gone");
});

test("a changed row is found, and a manager is kept out", async ({ admin, manager, orgate }) => {
  orgate.write(SECURITY, orgate.read(SECURITY).replace('"timestamp":"2', '"timestamp":"1'));
  await admin.goto("/audit");
  await admin.getByRole("button", { name: "Verify" }).click();
  await expect(admin.getByRole("dialog")).toContainText("Broken at line 2");
  for (const path of ["", "/export", "/verify"])
    expect((await manager.request.get(`/api/audit${path}`)).status()).toBe(403);
});
