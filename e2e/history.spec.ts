import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeHome } from "../tests/support/home";
import { SMALL_ORG } from "../tests/support/org";
import { expect, expectAccessible, pickAgent, saveReview, test } from "./support";

test.use({ home: { prepare: (dir) => writeHome(SMALL_ORG, dir) } });

const move = (orgate, ids, fields) => orgate.api("PATCH", "/api/agents", { ids, ...fields });
const entry = (page, id) => page.getByRole("article", { name: `Change ${id}`, exact: true });

test("an admin reads a change, undoes it, and is told when an undo no longer applies", async ({ admin, orgate }) => {
  await move(orgate, ["bob"], { department: "finance", note: "Closer to billing" });
  await move(
    orgate,
    SMALL_ORG.agents.map(({ id }) => id),
    { department: "support" },
  );
  await admin.goto("/history");
  await expect(entry(admin, 1)).toContainText(/Closer to billing.*Bob.*sales.*finance/);
  await entry(admin, 2).getByRole("button", { name: "Show all 7 edits" }).click();
  await expect(entry(admin, 2).getByRole("listitem")).toHaveCount(7);
  await expectAccessible(admin);

  await entry(admin, 1).getByRole("button", { name: "Undo" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("bob.department");
  await admin.getByRole("button", { name: "Back" }).click();

  await entry(admin, 2).getByRole("button", { name: "Undo" }).click();
  await saveReview(admin, "Undo");
  await expect(entry(admin, 3)).toContainText("Undid change 2");
  await expect(entry(admin, 2).getByRole("link", { name: "Undone by change 3" })).toBeVisible();
  expect(await orgate.api("GET", "/api/agents/bob")).toMatchObject({ department: "finance" });

  await pickAgent(admin.getByRole("button", { name: "Employee", exact: true }), "cho");
  await expect(admin.getByRole("article")).toHaveCount(2);
});

test("an outside edit appears by itself, and a broken or deleted org.toml is restored", async ({ admin, orgate }) => {
  await admin.goto("/history");
  const good = orgate.read("org.toml").replace('department = "ops"', 'department = "lab"');
  orgate.write("org.toml", good);
  await expect(entry(admin, 1)).toContainText(/Outside Orgate.*ops.*lab/);

  for (const damage of [() => orgate.write("org.toml", "[agents"), () => rmSync(join(orgate.home, "org.toml"))]) {
    damage();
    await admin.getByRole("button", { name: "Restore the last good state" }).click();
    await saveReview(admin);
    await expect(admin.getByText("org.toml cannot be used")).toBeHidden();
    expect(orgate.read("org.toml")).toBe(good);
  }
});

test("an undo that would bring back the open policy warns of it", async ({ admin, orgate }) => {
  for (const policy of ["open", "hierarchy"]) {
    const { revision } = await orgate.api("GET", "/api/delegation");
    await orgate.api("PUT", "/api/delegation", { policy, revision });
  }
  await admin.goto("/history?change=2");
  await admin.getByRole("button", { name: "Undo" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("gives up every check");
});

test("an undo that would stop requiring identity tokens warns of it", async ({ admin, orgate }) => {
  for (const require_identity_token of [false, true]) {
    const { status } = await orgate.api("GET", "/api/delegation");
    await orgate.api("PUT", "/api/delegation/settings", { require_identity_token, revision: status.revision });
  }
  await admin.goto("/history?change=2");
  await admin.getByRole("button", { name: "Undo" }).click();
  await expect(admin.getByRole("dialog").getByRole("alert")).toContainText("act as any employee");
});

test("a manager sees and undoes only their team's changes, and an auditor undoes none", async ({
  manager,
  auditor,
  orgate,
}) => {
  await move(orgate, ["intern"], { reports_to: "bob" });
  await move(orgate, ["cho"], { reports_to: "ceo" });
  await auditor.goto("/history");
  await expect(auditor.getByRole("article")).toHaveCount(2);
  await expect(auditor.getByRole("button", { name: "Undo" })).toHaveCount(0);

  await manager.goto("/history");
  await expect(manager.getByRole("article")).toHaveCount(1);
  await manager.getByRole("button", { name: "Undo" }).click();
  await saveReview(manager, "Undo");
  expect(await orgate.api("GET", "/api/agents/intern")).toMatchObject({ reports_to: "ann" });
});
