import { chooseAction, expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const SUPPORT_NEVER_FINANCE = {
  kind: "never",
  from: { type: "department", name: "support" },
  to: { type: "department", name: "finance" },
};

test("an admin adds a guardrail, is stopped by it, removes it, and brings it back", async ({ admin }) => {
  await admin.goto("/guardrails");
  await expect(admin.getByText("No guardrails yet")).toBeVisible();
  await admin.getByRole("button", { name: "Add guardrail" }).click();
  await admin.getByRole("combobox", { name: "Sender", exact: true }).fill("support");
  await admin.getByRole("combobox", { name: "Target", exact: true }).fill("finance");
  await expectAccessible(admin);
  await admin.getByRole("textbox", { name: "Reason" }).fill("Audit finding");
  await admin.getByRole("button", { name: "Review" }).click();
  await expect(admin.getByRole("dialog")).toContainText("This guardrail holds now, with 20 routes tested.");
  await saveReview(admin, "Add guardrail");
  const rules = admin.getByRole("list", { name: "Guardrails" });
  await expect(rules).toHaveText(/Holds.*support never reaches finance.*Audit finding.*20 routes tested/);

  await admin.goto("/employees/refunds");
  await pickAgent(admin.getByRole("button", { name: "Manager" }), "help-desk");
  await admin.getByRole("button", { name: "Review and save" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("help-desk could delegate to refunds");

  admin.on("dialog", (leaving) => leaving.accept());
  await admin.goto("/guardrails");
  await chooseAction(admin, "support never reaches finance", "Remove");
  await saveReview(admin, "Remove");
  await expect(admin.getByText("No guardrails yet")).toBeVisible();

  await admin.goto("/history");
  await admin.getByRole("button", { name: "Undo" }).first().click();
  await saveReview(admin, "Undo");
  await admin.goto("/guardrails");
  await expect(rules).toContainText("Audit finding");
});

test("a rule is edited to name employees, or a department that is still empty", async ({ admin, orgate }) => {
  await orgate.api("POST", "/api/guardrails", SUPPORT_NEVER_FINANCE);
  await admin.goto("/guardrails");
  await chooseAction(admin, "support never reaches finance", "Edit");
  await admin.getByRole("radio", { name: "Always" }).check();
  await admin.getByRole("combobox", { name: "Sender is" }).selectOption("agent");
  await pickAgent(admin.getByRole("button", { name: "Sender" }), "sales-lead");
  await admin.getByRole("combobox", { name: "Target", exact: true }).fill("legal");
  await admin.getByRole("button", { name: "Review" }).click();
  await admin.getByRole("button", { name: "Use it anyway" }).click();
  await expect(admin.getByRole("dialog")).toContainText("guards nothing now");
  await saveReview(admin);
  await expect(admin.getByRole("list", { name: "Guardrails" })).toHaveText(
    /Guards nothing.*Sales Lead +always reaches legal/,
  );
});

test("an auditor sees an outside edit break a rule, and can change nothing", async ({ auditor, orgate }) => {
  await orgate.api("POST", "/api/guardrails", SUPPORT_NEVER_FINANCE);
  await auditor.goto("/guardrails");
  const rules = auditor.getByRole("list", { name: "Guardrails" });
  await expect(rules).toContainText("Holds");
  orgate.write("config.toml", '[delegation]\nallow = [["help-desk", "refunds"]]\n');
  await rules.getByText("Broken by 1 of 20 routes").click();
  await expect(rules.getByRole("link", { name: "Explain" })).toHaveAttribute(
    "href",
    "/explain?from=help-desk&to=refunds",
  );
  await expect(auditor.getByRole("main").getByRole("button")).toHaveCount(0);
  await expectAccessible(auditor);
});
