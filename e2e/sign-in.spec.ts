import { expect, expectAccessible, PASSWORD, test } from "./support";

test.use({ home: "empty" });

test("the one-time link creates the first admin, once", async ({ page, orgate, browser }) => {
  await page.goto("/delegation");
  await expect(page).toHaveURL(/\/sign-in/);
  await expect(page.getByText("There is no admin yet")).toBeVisible();
  await expectAccessible(page);

  for (const link of ["/setup?token=guessed", orgate.setupLink]) {
    await page.goto(link);
    await page.getByLabel("Email").fill("ada@example.com");
    await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
    await page.getByRole("button", { name: "Create admin" }).click();
    if (link === orgate.setupLink) break;
    await expect(page.getByRole("main").getByRole("alert")).toContainText("This link has been used or has expired");
    await expectAccessible(page);
  }
  await expect(page.getByRole("button", { name: /ada@example.com\s*Admin/ })).toBeVisible();

  const latecomer = await browser.newPage();
  await latecomer.goto(orgate.setupLink);
  await expect(latecomer.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await latecomer.close();
});

test("signing in leads to the page that was asked for, and signing out ends the session", async ({ page, orgate }) => {
  await orgate.api("POST", "/api/accounts", { email: "ada@example.com", password: PASSWORD, role: "auditor" });
  await page.goto("/sign-in?next=/accounts");
  await page.getByLabel("Email").fill("ada@example.com");
  await page.getByLabel("Password").fill("not the password");
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByRole("main").getByRole("alert")).toHaveText("The email or the password is wrong.");

  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("table", { name: "People" })).toBeVisible();

  await page.getByRole("button", { name: "Your account" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/\/sign-in/);
  await page.goto("/accounts");
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
});

test("an open page follows a demotion, and leaves when its account is removed", async ({ admin, orgate }) => {
  await admin.goto("/accounts");
  await expect(admin.getByRole("button", { name: "Add account" })).toBeVisible();
  await orgate.api("PATCH", "/api/accounts/admin@example.com", { role: "auditor" });
  await expect(admin.getByRole("button", { name: "Add account" })).toBeHidden();
  await orgate.api("DELETE", "/api/accounts/admin@example.com");
  await expect(admin).toHaveURL(/\/sign-in\?next=%2Faccounts/);
});
