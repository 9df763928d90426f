import { allowed, appendRows, daysAgo, TOOLS } from "../tests/audit/rows";
import { writeHome } from "../tests/support/home";
import { SMALL_ORG } from "../tests/support/org";
import { expect, expectAccessible, saveReview, test } from "./support";

test.use({
  home: {
    prepare(dir) {
      writeHome(
        {
          ...SMALL_ORG,
          pairs: [
            ["ann", "bob"],
            ["ann", "cho"],
            ["bob", "cho"],
          ],
        },
        dir,
      );
      appendRows(dir, TOOLS, [
        allowed("ann", "cho", daysAgo(60)),
        allowed("cho", "bob", daysAgo(2)),
        allowed("ann", "intern"),
      ]);
    },
  },
});

test("redundant and unused pairs go in one step, and the one in use stays", async ({ admin, auditor, orgate }) => {
  await auditor.goto("/delegation");
  await expect(auditor.getByRole("region", { name: "Pairs to review" }).getByRole("cell")).toHaveText([
    /Redundant/,
    /Unused/,
  ]);

  await admin.goto("/delegation");
  await admin.getByRole("button", { name: "Remove 2 pairs" }).click();
  await expect(admin.getByRole("dialog")).toContainText("none would have gone differently");
  await saveReview(admin, "Remove");
  await expect(admin.getByRole("region", { name: "Pairs to review" })).toBeHidden();
  expect((await orgate.api("GET", "/api/delegation")).allow).toEqual([["bob", "cho"]]);
});

test("the review of a change names the real delegations that it would have stopped", async ({ admin, orgate }) => {
  await orgate.api("PATCH", "/api/delegation/pairs", { add: [["intern", "cho"]] });
  appendRows(orgate.home, TOOLS, [allowed("intern", "cho"), allowed("intern", "cho")]);
  await admin.goto("/history");
  await admin.getByRole("button", { name: "Undo" }).click();
  await expect(admin.getByRole("list", { name: "2 delegations would have been denied" })).toContainText(/Intern.*小周/);
  await expectAccessible(admin);
});
