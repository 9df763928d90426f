import { chooseAction, expect, expectAccessible, PASSWORD, pickAgent, saveReview, test } from "./support";

test("an admin adds, edits, resets and removes an account", async ({ admin, request }) => {
  const signIn = async (password: string) =>
    (await request.post("/api/session", { data: { email: "mei@example.com", password } })).status();
  const row = admin.getByRole("row", { name: /mei@example.com/ });
  await admin.goto("/accounts");
  await expect(admin.getByRole("table", { name: "People" })).toBeVisible();
  await expectAccessible(admin);

  await admin.getByRole("button", { name: "Add account" }).click();
  await admin.getByLabel("Email").fill("mei@example.com");
  await admin.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await admin.getByRole("radio", { name: "Manager" }).check();
  await pickAgent(admin.getByRole("button", { name: "Bound to" }), "support-lead");
  await expectAccessible(admin);
  await saveReview(admin, "Add account");
  await expect(row).toContainText("Support Lead");
  expect(await signIn(PASSWORD)).toBe(200);

  await chooseAction(admin, "mei@example.com", "Edit");
  await admin.getByRole("radio", { name: "Auditor" }).check();
  await saveReview(admin);
  await expect(row).toContainText("Auditor");
  await expect(row.getByRole("button")).toBeFocused();

  await chooseAction(admin, "mei@example.com", "Reset password");
  await admin.getByLabel("New password").fill("another long password");
  await saveReview(admin, "Reset password");
  expect([await signIn(PASSWORD), await signIn("another long password")]).toEqual([401, 200]);

  await chooseAction(admin, "mei@example.com", "Remove");
  await saveReview(admin, "Remove");
  await expect(row).toBeHidden();
});

test("renaming an account does not undo a demotion made meanwhile", async ({ admin, orgate }) => {
  const { id } = await orgate.api("POST", "/api/accounts", {
    email: "mei@example.com",
    password: PASSWORD,
    role: "admin",
  });
  await admin.goto("/accounts");
  await chooseAction(admin, "mei@example.com", "Edit");
  await admin.getByLabel("Name").fill("Mei Lin");
  await orgate.api("PATCH", `/api/accounts/${id}`, { role: "auditor" });
  await saveReview(admin);
  await expect(admin.getByRole("row", { name: /Mei Lin/ })).toContainText("Auditor");
});

test("a token is shown once, works, and stops when it is revoked", async ({ admin, request }) => {
  await admin.goto("/accounts");
  await expect(admin.getByText("No tokens")).toBeVisible();
  await admin.getByRole("button", { name: "Add token" }).click();
  await admin.getByLabel("Name").fill("nightly");
  await admin.getByLabel("Role").selectOption("auditor");
  await admin.getByRole("dialog").getByRole("button", { name: "Add token" }).click();
  const token = await admin.getByRole("textbox", { name: "Token" }).inputValue();
  await expectAccessible(admin);
  await saveReview(admin, "Done");
  expect(await admin.content()).not.toContain(token);

  const status = async () =>
    (await request.get("/api/delegation", { headers: { authorization: `Bearer ${token}` } })).status();
  expect(await status()).toBe(200);
  await admin.getByRole("button", { name: "Revoke nightly" }).click();
  await saveReview(admin, "Revoke");
  await expect(admin.getByRole("row", { name: /nightly/ })).toContainText("Revoked");
  expect(await status()).toBe(401);
});

test("an admin's tokens are taken over, or end, in the dialog that demotes or removes them", async ({
  admin,
  orgate,
  request,
}) => {
  const dialog = admin.getByRole("dialog");
  const { token } = await orgate.api("POST", "/api/tokens", { role: "admin", name: "deploy" });
  await orgate.api("POST", "/api/accounts", { email: "mei@example.com", password: PASSWORD, role: "admin" });
  const status = async () =>
    (await request.get("/api/accounts", { headers: { authorization: `Bearer ${token}` } })).status();
  await admin.goto("/accounts");

  await chooseAction(admin, "owner@example.com", "Edit");
  await dialog.getByRole("radio", { name: "Auditor" }).check();
  await dialog.getByLabel("Taken over by").selectOption("mei@example.com");
  await expectAccessible(admin);
  await saveReview(admin);
  await expect(admin.getByRole("row", { name: /deploy/ })).toContainText("owned by mei@example.com");
  expect(await status()).toBe(200);

  await chooseAction(admin, "mei@example.com", "Remove");
  await expect(dialog).toContainText(/1 token of this account will be revoked.*deploy/);
  await saveReview(admin, "Remove");
  expect(await status()).toBe(401);
});

test("a manager changes their own password and stays signed in", async ({ manager, request }) => {
  await manager.goto("/employees");
  await expect(manager.getByRole("table")).toBeVisible();
  await manager.getByRole("button", { name: "Your account" }).click();
  await manager.getByRole("menuitem", { name: "Change password" }).click();
  await manager.getByLabel("Current password").fill("not the password");
  await manager.getByLabel("New password").fill("another long password");
  await manager.keyboard.press("Enter");
  await expect(manager.getByRole("dialog").getByRole("alert")).toHaveText("The current password is wrong.");

  await manager.getByLabel("Current password").fill(PASSWORD);
  await saveReview(manager, "Change password");
  await manager.reload();
  await expect(manager.getByRole("table")).toBeVisible();
  await expect(
    await request.post("/api/session", { data: { email: "manager@example.com", password: "another long password" } }),
  ).toBeOK();
});

test("an A2A token names whom it reaches, and the list says so", async ({ admin, orgate }) => {
  await orgate.api("POST", "/api/tokens", { role: "service", name: "anyone", scopes: ["a2a"], reaches: ["*"] });
  await admin.goto("/accounts");
  await expect(admin.getByRole("row", { name: /anyone/ })).toContainText("Every employee");
  await admin.getByRole("button", { name: "Add token" }).click();
  await admin.getByLabel("Name").fill("partner");
  await admin.getByRole("checkbox", { name: /a2a/ }).check();
  await expect(admin.getByLabel("Reaches over A2A")).toHaveValue("default");
  await admin.getByLabel("Reaches over A2A").selectOption({ label: "Chosen employees" });
  await pickAgent(admin.getByRole("button", { name: "Add an employee" }), "support-lead");
  await expectAccessible(admin);
  await admin.getByRole("dialog").getByRole("button", { name: "Add token" }).click();
  await admin.getByRole("button", { name: "Done" }).click();
  await expect(admin.getByRole("row", { name: /partner/ })).toContainText("Support Lead");
});
