import { rmSync } from "node:fs";
import { join } from "node:path";
import { setMirror } from "../tests/doctor/faults";
import { writeHome } from "../tests/support/home";
import { generateOrg } from "../tests/support/org";
import { expect, expectAccessible, saveReview, test } from "./support";

test("drift is settled in either direction", async ({ admin, auditor, orgate }) => {
  for (const id of ["renewals", "invoicing", "shipping"]) setMirror(orgate.home, id, "department", "research");
  await auditor.goto("/doctor");
  await expect(auditor.getByRole("region", { name: "Drift" }).getByRole("listitem")).toHaveCount(3);
  await expect(auditor.getByRole("region", { name: "Drift" }).getByRole("button")).toHaveCount(0);

  await admin.goto("/doctor");
  const drift = admin.getByRole("region", { name: "Drift" });
  await expect(drift).toBeVisible();
  await expectAccessible(admin);
  await drift.getByRole("listitem").filter({ hasText: "renewals" }).getByRole("button", { name: "Adopt" }).click();
  await expect(admin.getByRole("dialog")).toContainText("gained");
  await saveReview(admin);
  await drift.getByRole("button", { name: "Keep org.toml for all" }).click();
  await saveReview(admin);
  await expect(drift).toBeHidden();
  expect(await orgate.api("GET", "/api/agents/renewals")).toMatchObject({ department: "research" });
  expect(orgate.read("agents/invoicing/agent.toml")).toContain('department = "finance"');
});

test("a deleted org.toml is restored, and the other fixes lead to a healthy home", async ({ admin, orgate }) => {
  const good = orgate.read("org.toml");
  await admin.goto("/doctor");
  rmSync(join(orgate.home, "org.toml"));
  await admin.getByRole("button", { name: "Restore the last good state" }).click();
  await saveReview(admin);
  expect(orgate.read("org.toml")).toBe(good);

  await admin.getByRole("region", { name: "File guard missing" }).getByRole("button", { name: "Connect them" }).click();
  await saveReview(admin, "Apply");
  await admin.getByRole("button", { name: "Require tokens" }).click();
  await saveReview(admin);
  await expect(admin.getByText("No problems found")).toBeVisible();
});

test.describe("hundreds of findings", () => {
  function prepare(dir: string) {
    writeHome(generateOrg(301), dir);
    for (let index = 1; index <= 300; index++) setMirror(dir, `agent-${index}`, "department", "elsewhere");
  }
  test.use({ home: { prepare } });

  test("are counted, and listed on demand", async ({ admin }) => {
    await admin.goto("/doctor");
    const drift = admin.getByRole("region", { name: "Drift" });
    await expect(drift.getByRole("listitem")).toHaveCount(5);
    for (const left of [295, 245]) await drift.getByRole("button", { name: `Show more (${left} left)` }).click();
    await expect(drift.getByRole("listitem")).toHaveCount(105);
  });
});
