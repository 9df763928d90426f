import type { Page } from "@playwright/test";
import { SECRET, writeHome } from "../tests/support/home";
import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

async function addPair(page: Page, first: string, second: string) {
  await page.getByRole("button", { name: "Add pair" }).click();
  await expect(page.getByRole("button", { name: "First employee" }).last()).toBeFocused();
  await pickAgent(page.getByRole("button", { name: "First employee" }).last(), first);
  await pickAgent(page.getByRole("button", { name: "Second employee" }).last(), second);
}

const review = (page: Page) => page.getByRole("button", { name: "Review and save" });
const status = (page: Page) => page.getByRole("region", { name: "Status" });

test("an admin edits pairs, sees who gains and loses, and saves", async ({ admin, orgate }) => {
  await admin.goto("/delegation");
  await expect(admin.getByText("4 / 200")).toBeVisible();
  await expect(review(admin)).toBeDisabled();
  await addPair(admin, "renewals", "refunds");
  await expect(admin.getByText("5 / 200")).toBeVisible();
  await admin.getByRole("button", { name: "Remove the pair of sales-lead and warehouse-lead" }).click();
  await expectAccessible(admin);

  await review(admin).click();
  const dialog = admin.getByRole("dialog");
  await expect(dialog).toContainText(/2 routes gained.*2 routes lost/);
  await dialog.getByRole("button", { name: "sales to finance" }).click();
  await expect(dialog.getByRole("table", { name: "Names" }).getByRole("cell")).toHaveText([
    /Renewals Desk/,
    /Refund Approver/,
  ]);
  await dialog.getByText("Changes to 1 file").click();
  await expect(dialog.getByRole("figure")).toContainText('["renewals", "refunds"]');
  await dialog.getByLabel("Note").fill("Renewals issue refunds");
  await expectAccessible(admin);
  expect(orgate.read("config.toml")).not.toContain("renewals");

  await saveReview(admin);
  await expect(admin.getByText("No unsaved changes")).toBeVisible();
  await expect(review(admin)).toBeFocused();
  expect(await orgate.api("GET", "/api/check?from=refunds&to=renewals")).toMatchObject({ reason: "pair" });
  expect(await orgate.api("GET", "/api/check?from=sales-lead&to=warehouse-lead")).toMatchObject({ allowed: false });
  expect(orgate.read("security_audit.jsonl")).toContain("Renewals issue refunds");
});

test("the open policy and trust in A2A are confirmed under a warning", async ({ admin, orgate }) => {
  await admin.goto("/delegation");
  await admin.getByRole("radio", { name: "Open" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("Gives up every check");
  await admin.keyboard.press("Escape");
  await expect(admin.getByRole("radio", { name: "Department" })).toBeChecked();
  await admin.getByRole("radio", { name: "Open" }).click();
  await saveReview(admin, "Choose Open");

  // Saved on its own, in the middle of the draft.
  await admin.getByRole("switch", { name: "Trust A2A callers" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText(
    "Outside callers will then reach the employees that their tokens name",
  );
  await saveReview(admin);
  await review(admin).click();
  await saveReview(admin);
  await expect(status(admin)).toContainText("The policy is open");
  await expectAccessible(admin);

  for (const identity of ["soft", "strict"]) {
    await admin.getByRole("switch", { name: "Require identity tokens" }).click();
    await saveReview(admin);
    expect(await orgate.api("GET", "/api/delegation")).toMatchObject({
      policy: "open",
      status: { identity, a2a_trusted: true },
    });
  }
});

test("a stale tab keeps its draft, and cannot bring back a revoked pair", async ({ admin, orgate }) => {
  await admin.goto("/delegation");
  await addPair(admin, "renewals", "refunds");
  await orgate.api("PATCH", "/api/delegation/pairs", { remove: [["quote-writer", "invoicing"]] });
  const revoked = orgate.read("config.toml");

  await review(admin).click();
  await expect(admin.getByText("Nothing was saved.")).toBeVisible();
  await expect(admin.getByRole("group", { name: "Saved in the meantime" })).toContainText(/Pair removed.*Quote Writer/);
  await expect(admin.getByRole("group", { name: "Your draft" })).toContainText(/Pair added.*Renewals Desk/);
  await expectAccessible(admin);
  expect(orgate.read("config.toml")).toBe(revoked);

  await admin.getByRole("button", { name: "Apply my draft on top" }).click();
  await review(admin).click();
  await saveReview(admin);
  expect(orgate.read("config.toml")).toContain("renewals");
  expect(orgate.read("config.toml")).not.toContain("quote-writer");
});

test("a pair that two admins removed and one added again outlives a save of the policy", async ({ admin, orgate }) => {
  const pair = [["quote-writer", "invoicing"]];
  const applyOnTop = admin.getByRole("button", { name: "Apply my draft on top" });
  await admin.goto("/delegation");
  await admin.getByRole("button", { name: /^Remove.*(Quote Writer|quote-writer)/ }).click();
  await admin.getByRole("radio", { name: "Hierarchy" }).check();
  await orgate.api("PATCH", "/api/delegation/pairs", { remove: pair });
  await applyOnTop.click();
  await orgate.api("PATCH", "/api/delegation/pairs", { add: pair });
  await applyOnTop.click();
  await review(admin).click();
  await saveReview(admin);
  expect(orgate.read("config.toml")).toContain('policy = "hierarchy"');
  expect(orgate.read("config.toml")).toContain("quote-writer");
});

test("a page that failed to load offers no Save, and leaving a draft asks first", async ({ admin }) => {
  await admin.route("**/api/delegation", (route) => route.fulfill({ status: 502, body: "Bad gateway" }));
  // Opened from another page, since a full load brings its data along.
  await admin.goto("/accounts");
  await expect(admin.getByRole("main")).toContainText("owner@example.com");
  await admin.getByRole("link", { name: "Delegation" }).click();
  await expect(admin.getByRole("main").getByRole("alert")).toContainText("HTTP 502");
  await expect(review(admin)).toBeHidden();
  await admin.getByRole("button", { name: "Try again" }).waitFor();
  await admin.unrouteAll();
  await admin.getByRole("button", { name: "Try again" }).click();

  await admin.getByRole("radio", { name: "Hierarchy" }).check();
  await admin.getByRole("link", { name: "Employees" }).click();
  await saveReview(admin, "Cancel");
  await expect(admin.getByRole("radio", { name: "Hierarchy" })).toBeChecked();
  await admin.getByRole("link", { name: "Employees" }).click();
  await saveReview(admin, "Discard and leave");
  await expect(admin).toHaveURL("/employees");
});

test("the Back button asks before it drops a draft", async ({ admin }) => {
  await admin.goto("/employees");
  await admin.getByRole("link", { name: "Delegation" }).click();
  await admin.getByRole("radio", { name: "Hierarchy" }).check();
  await admin.evaluate(() => history.back());
  await saveReview(admin, "Cancel");
  await expect(admin).toHaveURL("/delegation");
  await expect(admin.getByRole("radio", { name: "Hierarchy" })).toBeChecked();
  await admin.evaluate(() => history.back());
  await saveReview(admin, "Discard and leave");
  await expect(admin.getByRole("heading", { level: 1 })).toHaveText("Employees");
});

test.describe("a file edited by hand", () => {
  const agents = [
    { id: "alex-1", display_name: "Alex", department: "sales" },
    { id: "alex-2", display_name: "Alex", department: "finance" },
    { id: "bo", display_name: "<b>Bo</b>" },
  ];
  test.use({ home: { prepare: (dir) => writeHome({ agents, pairs: [["bo", "ghost"]] }, dir) } });

  test("a syntax error shows its line and no Save, and the draft waits for the repair", async ({ admin, orgate }) => {
    await admin.goto("/delegation");
    await admin.getByRole("radio", { name: "Hierarchy" }).check();
    const good = orgate.read("config.toml");
    orgate.replace("config.toml", `${SECRET}"`, SECRET);
    await expect(admin.getByRole("main").getByRole("alert")).toContainText("line 9");
    await expect(review(admin)).toBeHidden();
    expect(await admin.content()).not.toContain(SECRET);
    await expectAccessible(admin);

    orgate.write("config.toml", good);
    await review(admin).click();
    await saveReview(admin);
    expect(orgate.read("config.toml")).toBe(good.replace('"department"', '"hierarchy"'));
  });

  test("an unknown id is flagged and refused by name, and namesakes can be told apart", async ({ admin, orgate }) => {
    await admin.goto("/delegation");
    await expect(admin.getByRole("row", { name: "ghost Unknown id" })).toContainText("<b>Bo</b>");
    await admin.getByRole("button", { name: "Add pair" }).click();
    await admin.keyboard.press("Enter");
    await admin.getByRole("combobox").fill("alex");
    await expect(admin.getByRole("option")).toHaveText([/alex-1.*sales/, /alex-2.*finance/]);
    await expectAccessible(admin);
    await admin.keyboard.press("Enter");
    await pickAgent(admin.getByRole("button", { name: "Second employee" }), "alex-2");

    await review(admin).click();
    await expect(admin.getByRole("dialog").getByRole("alert")).toContainText('"ghost"');
    await saveReview(admin, "Back");
    await admin.getByRole("button", { name: "Remove the pair of bo and ghost" }).click();
    await review(admin).click();
    await saveReview(admin);
    expect(await orgate.api("GET", "/api/delegation")).toMatchObject({ allow: [["alex-1", "alex-2"]] });
  });

  test("a misspelt policy gets a suggestion; none and one-way pairs are shown but not offered", async ({
    admin,
    orgate,
  }) => {
    orgate.replace("config.toml", '"department"', '"heirarchy"');
    await admin.goto("/delegation");
    await expect(status(admin)).toContainText('Did you mean "hierarchy"?');
    await expect(admin.getByRole("radio", { checked: true })).toHaveCount(0);
    await expect(admin.getByRole("radio")).toHaveCount(3);

    orgate.replace("config.toml", '"heirarchy"', '"none"\nallow_one_way = [["bo", "alex-1"]]');
    await expect(admin.getByRole("radio", { name: "None", checked: true })).toBeDisabled();
    await expect(admin.getByRole("table", { name: "One-way pairs" })).toContainText("alex-1");
    await expect(admin.getByRole("table", { name: "One-way pairs" }).getByRole("button")).toHaveCount(0);
    await admin.getByRole("radio", { name: "Department" }).check();
    await review(admin).click();
    await saveReview(admin);
    expect(await orgate.api("GET", "/api/delegation")).toMatchObject({
      policy: "department",
      allow_one_way: [["bo", "alex-1"]],
    });
  });
});
