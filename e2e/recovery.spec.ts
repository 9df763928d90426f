import { renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { button, expect, expectAccessible, saveReview, test } from "./support";

test("an admin accepts a lost file, resumes one employee and ends what another held", async ({ admin, orgate }) => {
  const move = (from: string, to: string) => renameSync(join(orgate.home, from), join(orgate.home, to));
  const since = async () => (await orgate.api("GET", "/api/recovery")).agents.filter((agent) => agent.since).length;
  await admin.goto("/");
  rmSync(join(orgate.home, "config.toml"));
  for (const id of ["renewals", "shipping"]) move(`agents/${id}`, id);
  await expect.poll(since).toBe(2);
  for (const id of ["renewals", "shipping"]) {
    orgate.replace(`${id}/agent.toml`, 'display_name = "', 'display_name = "New ');
    move(id, `agents/${id}`);
  }
  await expect(admin.getByRole("alert").getByText("config.toml is missing")).toBeVisible();
  await admin.getByRole("link", { name: "See the choices" }).click();

  const suspended = admin.getByRole("region", { name: "Suspended employee" });
  const rowOf = (id: string) => suspended.getByRole("listitem").filter({ hasText: `${id} is suspended` });
  await expect(button(suspended, "Resume all")).toBeVisible();
  await expectAccessible(admin);
  await button(admin, "Accept the loss").click();
  await expect(admin.getByRole("dialog")).toContainText("The policy becomes department");
  await saveReview(admin, "Accept the loss");
  await button(rowOf("renewals"), "Resume").click();
  await saveReview(admin, "Resume");
  await button(rowOf("shipping"), "End what it held").click();
  await saveReview(admin, "End what it held");
  await expect(suspended).toBeHidden();
  expect(await orgate.api("GET", "/api/recovery")).toEqual({ files: [], agents: [] });
});

test("an org.toml that was cut at a table is restored byte for byte", async ({ admin, orgate }) => {
  const whole = orgate.read("org.toml");
  await admin.goto("/history");
  orgate.write("org.toml", whole.slice(0, whole.lastIndexOf("[agents.")));
  await expect(admin.getByText("its row in org.toml is missing")).toBeVisible();
  await expect(admin.getByText("Files edited")).toBeVisible();

  await button(admin, "Restore an earlier org.toml").click();
  await admin.getByRole("radio").first().check();
  await expectAccessible(admin);
  await button(admin, "Preview").click();
  await expect(admin.getByRole("dialog")).toContainText("This ends the suspension of on-call");
  await saveReview(admin);
  expect(orgate.read("org.toml")).toBe(whole);
  await expect(admin.getByText("its row in org.toml is missing")).toBeHidden();
});
