import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

async function choose(page: Page, button: string, name: string, content: string | Buffer) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: button }).click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}
const chooseCsv = (page: Page, content: string | Buffer) => choose(page, "Choose a CSV file", "staff.csv", content);

test("a faulty CSV is refused line by line, and the corrected one is reviewed and imported", async ({
  admin,
  orgate,
}) => {
  await admin.goto("/import");
  await chooseCsv(admin, Buffer.from("id\nzed", "utf16le"));
  await expect(admin.getByRole("main").getByRole("alert")).toContainText("CSV UTF-8");

  await chooseCsv(admin, "id,manager\nzed,ghost\nyan,\nyan,");
  await expect(admin.getByRole("table", { name: "Problems" }).getByRole("row")).toHaveText([
    /Where/,
    /Line 2.*"ghost"/,
    /Lines 3, 4.*more than once/,
  ]);
  await expectAccessible(admin);

  await chooseCsv(admin, "\uFEFF編號;姓名;直屬主管;部門\r\nzed;Zed;阿燕;lab\r\nyan;阿燕;Sales Lead;lab\r\n");
  await expect(admin.getByRole("dialog")).toContainText("2 rows: 2 new, 0 changed");
  expect(orgate.read("org.toml")).not.toContain("zed");
  await saveReview(admin, "Import");
  await expect(admin.getByText("staff.csv was imported")).toBeVisible();
  expect(await orgate.api("GET", "/api/agents/zed")).toMatchObject({ reports_to: "yan", department: "lab" });
});

test("an export imports back as no change, and a removed id is confirmed first", async ({ admin, orgate }) => {
  await admin.goto("/import");
  const [download] = await Promise.all([
    admin.waitForEvent("download"),
    admin.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  const exported = readFileSync(await download.path());
  await chooseCsv(admin, exported);
  await expect(admin.getByRole("dialog")).toContainText("This would change nothing.");
  await expect(admin.getByRole("dialog").getByRole("button", { name: "Import" })).toBeDisabled();
  await admin.getByRole("button", { name: "Cancel" }).click();

  await orgate.api("DELETE", "/api/agents/renewals", {
    revision: (await orgate.api("GET", "/api/agents/renewals")).revision,
  });
  await chooseCsv(admin, exported);
  await admin.getByRole("button", { name: "Reuse anyway" }).click();
  await expect(admin.getByRole("dialog")).toContainText("25 rows: 1 new, 0 changed, 24 unchanged");
  await saveReview(admin, "Import");
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ display_name: "Renewals Desk" });
});

test("the review of an uploaded file names who gains", async ({ admin }) => {
  await admin.goto("/import");
  await chooseCsv(admin, "id,manager\nzed,sales-lead\n");
  await admin.getByRole("button", { name: "Show names" }).click();
  await expect(admin.getByRole("table", { name: "Names" })).toContainText("Chief of Staff");
});

test("a long import shows how far it has come", async ({ admin, orgate }) => {
  // Holding one agent's lock stops the import at that file, so the bar can be read at leisure.
  const holder = spawn("flock", ["agents/renewals/agent.toml.lock", "-c", "echo held; cat"], { cwd: orgate.home });
  await once(holder.stdout, "data");
  await admin.goto("/import");
  await chooseCsv(admin, "id,department\nquote-writer,bids\nrenewals,bids");
  await admin.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(admin.getByRole("progressbar", { name: "Importing" })).toHaveAttribute("value", "2");
  await expect(admin.getByText("Wrote 2 of 3 files")).toBeVisible();
  holder.stdin.end();
  await expect(admin.getByText("staff.csv was imported")).toBeVisible();
});

test("a built-in team is deployed under a manager, and gains a member", async ({ admin, orgate }) => {
  await admin.goto("/import?tab=teams");
  await admin.getByRole("radio", { name: "Retail" }).check();
  await pickAgent(admin.getByRole("button", { name: "The front desk reports to" }), "sales-lead");
  const chart = admin.getByRole("group", { name: "The team that this makes" });
  await expect(chart).toContainText(/Sales Lead.*Store Front Desk/);
  await expect(chart.getByRole("listitem")).toHaveCount(5);
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Review and deploy" }).click();
  await saveReview(admin, "Deploy");
  expect(await orgate.api("GET", "/api/agents/retail-desk")).toMatchObject({ reports_to: "sales-lead" });

  await admin.getByRole("button", { name: "Add member" }).click();
  await admin.getByRole("textbox", { name: "Display name" }).fill("Gift Wrapper");
  await admin.getByRole("button", { name: "Review" }).click();
  await saveReview(admin, "Add member");
  expect(await orgate.api("GET", "/api/agents/gift-wrapper")).toMatchObject({
    reports_to: "retail-desk",
    department: "retail",
  });
});

test("an uploaded team's clashing id is settled before it is deployed", async ({ admin, orgate }) => {
  await admin.goto("/import?tab=teams");
  await choose(admin, "Upload team.toml", "team.toml", "industry = vet");
  await expect(admin.getByRole("main").getByRole("alert")).toContainText("line 1");

  const team =
    'industry = "vet"\n[front_desk]\nname = "vet-desk"\n[[workers]]\nname = "invoicing"\ndisplay_name = "Billing"';
  await choose(admin, "Upload team.toml", "team.toml", team);
  const id = admin.getByRole("textbox", { name: "ID of Billing" });
  await expect(id).toHaveValue("invoicing-2");
  await expect(id).toHaveAccessibleDescription("invoicing is taken.");
  await id.fill("vet-billing");
  await admin.getByRole("button", { name: "Review and deploy" }).click();
  await saveReview(admin, "Deploy");
  expect(await orgate.api("GET", "/api/agents/vet-billing")).toMatchObject({
    reports_to: "vet-desk",
    department: "vet",
  });
  expect(await orgate.api("GET", "/api/agents/invoicing")).toMatchObject({ department: "finance" });
});

test("auditors and managers are offered no import, and an auditor exports", async ({ auditor, manager }) => {
  for (const page of [auditor, manager]) {
    await page.goto("/import");
    await expect(page.getByRole("main")).not.toBeEmpty();
    await expect(page.getByRole("button", { name: "Choose a CSV file" })).toHaveCount(0);
    expect((await page.request.post("/api/org/import", { data: "id\nzed" })).status()).toBe(403);
  }
  const [download] = await Promise.all([
    auditor.waitForEvent("download"),
    auditor.getByRole("link", { name: "Export CSV" }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toContain("renewals,Renewals Desk,sales-lead,sales");
  await expectAccessible(auditor);
});
