import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const FILE = "orgate/settings.toml";
const TEXT =
  'runner = ["true", "--key", "hunter2"]\nmax_concurrent_runs = 2 # two cores\n\n[tools.old]\naction = "old.read"\n';

test("an admin changes a limit, maps a tool and limits one employee", async ({ admin, orgate }) => {
  orgate.write(FILE, TEXT);
  await admin.goto("/settings");
  await admin.getByRole("spinbutton", { name: "Runs at once, in all" }).fill("8");
  await admin.getByRole("button", { name: "Remove old" }).click();
  await admin.getByRole("textbox", { name: "Name to add" }).fill("crm");
  await admin.keyboard.press("Enter");
  await admin.getByRole("group", { name: "crm" }).getByRole("textbox", { name: "Action" }).fill("crm.read");
  const employees = admin.getByRole("region", { name: "Individual employees" });
  await pickAgent(employees.getByRole("button", { name: "Employee" }), "refunds");
  await employees.getByRole("button", { name: "Add", exact: true }).click();
  await employees.getByRole("spinbutton").fill("3");
  await expectAccessible(admin);
  await admin.getByRole("button", { name: "Review and save" }).click();
  await expect(admin.getByRole("dialog")).toContainText("will no longer apply to the tool old");
  await saveReview(admin);
  await expect(admin.getByText("No unsaved changes")).toBeVisible();
  expect(orgate.read(FILE)).toBe(
    `${TEXT.replace("= 2", "= 8").replaceAll("old", "crm")}\n[agents.refunds]\nmax_concurrent = 3\n`,
  );
});

test("a draft survives a hand edit, and names the key that both changed", async ({ admin, orgate }) => {
  await admin.goto("/settings");
  await admin.getByRole("spinbutton", { name: "Runs at once, in all" }).fill("8");
  orgate.write(FILE, TEXT);
  await expect(admin.getByText("You both changed max_concurrent_runs.")).toBeVisible();
});

test("an auditor reads the settings, and sees that the runner changed but never its arguments", async ({
  auditor,
  orgate,
}) => {
  await auditor.goto("/settings");
  orgate.write(FILE, TEXT);
  const limit = auditor.getByRole("spinbutton", { name: "Runs at once, in all" });
  await expect(limit).toHaveValue("2");
  await expect(limit).not.toBeEditable();
  await expect(auditor.getByRole("main").getByRole("button")).toHaveCount(0);
  expect(await auditor.content()).not.toContain("hunter2");
  await auditor.goto("/history");
  await expect(auditor.getByText("It may hold secrets, so its value is not kept.")).toBeVisible();
  expect(await auditor.content()).not.toContain("hunter2");
});

test("an admin gives an employee a runner, and one with no sandbox is shown in red", async ({ admin, orgate }) => {
  const runners = '[runners.open]\ncommand = ["true", "hunter2"]\nsandbox = false\n';
  orgate.write(FILE, runners);
  await admin.goto("/employees/refunds");
  const panel = admin.getByRole("region", { name: "Runs", exact: true });
  await expect(panel).toContainText("Takes its own work");
  await panel.getByRole("button", { name: "Edit how work is run" }).click();
  await admin.getByRole("combobox", { name: "Runner" }).selectOption("open");
  await admin.getByRole("spinbutton", { name: "Runs at once" }).fill("2");
  await admin.getByRole("dialog").getByRole("button", { name: "Review" }).click();
  await expect(admin.getByRole("dialog")).toContainText("The runner open has no sandbox");
  await saveReview(admin);
  await expect(panel).toContainText("No sandbox");
  await expectAccessible(admin);
  expect(orgate.read(FILE)).toBe(`${runners}\n[agents.refunds]\nrunner = "open"\nmax_concurrent = 2\n`);
  await admin.goto("/queue");
  await expect(admin.getByRole("alert").filter({ hasText: /Runs of .open. have no sandbox/ })).toBeVisible();
});
