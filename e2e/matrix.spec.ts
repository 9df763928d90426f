import { expect, expectAccessible, test } from "./support";

test("a cell opens onto its names, each of which leads to its explanation", async ({ auditor }) => {
  await auditor.goto("/matrix");
  await expect(auditor.getByRole("rowheader")).toHaveCount(7);
  await expectAccessible(auditor);
  await auditor.getByRole("button", { name: "sales to finance: 1 of 16 possible routes" }).click();
  const route = auditor.getByRole("dialog").getByRole("row", { name: "Quote Writer Invoicing" });
  await expect(route).toBeVisible();
  await expectAccessible(auditor);
  await route.getByRole("link", { name: "Pair" }).click();
  await expect(auditor.getByRole("status", { name: "Verdict" })).toContainText("Allowed");
});

test("the chosen departments survive a reload, and the counts follow a change", async ({ admin, orgate }) => {
  await admin.goto("/matrix");
  await admin.getByRole("button", { name: "Choose departments" }).click();
  for (const name of ["sales", "research"]) await admin.getByRole("checkbox", { name }).check();
  await expect(admin).toHaveURL(/department=research/);
  await admin.reload();
  await expect(admin.getByRole("rowheader")).toHaveText([/sales/, /research/]);
  await orgate.api("PATCH", "/api/delegation/pairs", { add: [["renewals", "market-watch"]] });
  await expect(admin.getByRole("button", { name: "research to sales: 1 of 8" })).toBeVisible();
});

test("a manager is not shown the matrix", async ({ manager }) => {
  await manager.goto("/matrix");
  await expect(manager.getByRole("main").getByRole("heading")).toBeVisible();
  await expect(manager.getByRole("table")).toBeHidden();
});
