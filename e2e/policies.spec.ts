import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

const FILE = "orgate/policies.cedar";
const FORBID = `@id("pause")\nforbid (principal == Agent::"acme-assist", action, resource);\n`;
const editorOf = (page) => page.getByRole("textbox", { name: "Policy text" });

test("an admin is shown an error at its line, tries the draft, saves it and goes back", async ({ admin, orgate }) => {
  const sample = orgate.read(FILE);
  await admin.goto("/policies");
  await expect(editorOf(admin)).toHaveValue(sample);
  await editorOf(admin).fill(`\n\nforbid (principal action);\n${sample}`);
  await expect(admin.getByRole("list", { name: "Errors and warnings" })).toContainText("Line 3");
  await expect(admin.getByRole("button", { name: "Review and save" })).toBeDisabled();
  await expectAccessible(admin);

  await editorOf(admin).fill(FORBID + sample);
  const bench = admin.getByRole("region", { name: "Try a request" });
  await pickAgent(bench.getByRole("button", { name: "Employee" }), "research-agent");
  await bench.getByRole("textbox", { name: "Action" }).fill("documents.read");
  await bench.getByRole("textbox", { name: "Resource type" }).fill("CustomerDocs");
  await bench.getByRole("textbox", { name: "Resource ID" }).fill("CustCo");
  await bench.getByRole("combobox", { name: "Under" }).selectOption({ index: 1 });
  await bench.getByRole("button", { name: "Decide" }).click();
  await expect(bench.getByRole("status")).toContainText(/Denied with your draft.*"pause" \(line 1\).*Allowed as saved/);
  await expectAccessible(admin);
  expect(orgate.read(FILE)).toBe(sample);

  await admin.getByRole("button", { name: "Review and save" }).click();
  await saveReview(admin);
  expect(orgate.read(FILE)).toBe(FORBID + sample);
  const history = admin.getByRole("region", { name: "History" });
  await expect(history.getByRole("listitem").first()).toContainText(/admin@example.com.*Current/);
  await history.getByRole("button", { name: "View" }).click();
  await admin.getByRole("button", { name: "Load into the editor" }).click();
  await expect(editorOf(admin)).toHaveValue(sample);
});

test("the bench gives a policy the resource's attributes", async ({ admin }) => {
  await admin.goto("/policies");
  await editorOf(admin).fill("permit (principal, action, resource) when { resource.public };");
  const bench = admin.getByRole("region", { name: "Try a request" });
  await pickAgent(bench.getByRole("button", { name: "Employee" }), "research-agent");
  const request = { Action: "read", "Resource type": "Page", "Resource ID": "faq", Attributes: '{"public": true}' };
  for (const [name, value] of Object.entries(request)) await bench.getByRole("textbox", { name }).fill(value);
  await bench.getByRole("button", { name: "Decide" }).click();
  await expect(bench.getByRole("status")).toContainText("Allowed with your draft");
});

test("a draft outlives an edit made on disk", async ({ admin, orgate }) => {
  await admin.goto("/policies");
  await editorOf(admin).fill(FORBID);
  orgate.write(FILE, "// Edited by hand.\npermit (");
  await expect(admin.getByText("The saved file does not parse")).toBeVisible();
  await expect(editorOf(admin)).toHaveValue(FORBID);
  await admin.getByRole("button", { name: "Apply my draft on top" }).click();
  await expect(editorOf(admin)).toHaveValue(/<<<<<<< Your draft\n@id\("pause"\).*=======\n\/\/ Edited by hand/s);
  await expect(admin.getByText("You both changed the same policy")).toBeVisible();
  await expect(admin.getByRole("button", { name: "Review and save" })).toBeDisabled();
  await expectAccessible(admin);
  await editorOf(admin).fill(FORBID);
  await admin.getByRole("button", { name: "Review and save" }).click();
  await saveReview(admin);
  expect(orgate.read(FILE)).toBe(FORBID);
  await expect(admin.getByRole("region", { name: "History" })).toContainText("Outside Orgate");
});

test("a draft applied on top keeps the forbid that another admin saved meanwhile", async ({ admin, orgate }) => {
  const mine = `forbid (principal == Agent::"refunds", action, resource);\n`;
  const { text, revision } = await orgate.api("GET", "/api/policies");
  await admin.goto("/policies");
  await editorOf(admin).fill(text + mine);
  await orgate.api("PUT", "/api/policies", { text: text + FORBID, revision });
  await admin.getByRole("button", { name: "Apply my draft on top" }).click();
  await admin.getByRole("button", { name: "Review and save" }).click();
  await saveReview(admin);
  expect(orgate.read(FILE)).toBe(text + FORBID + mine);
});

test("an auditor reads the policies, and a manager does not", async ({ auditor, manager }) => {
  await auditor.goto("/policies");
  await expect(editorOf(auditor)).toHaveValue(/acme-assist/);
  await expect(editorOf(auditor)).not.toBeEditable();
  await expect(auditor.getByRole("button", { name: "Review and save" })).toHaveCount(0);
  await manager.goto("/policies");
  await expect(manager.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(editorOf(manager)).toHaveCount(0);
});
