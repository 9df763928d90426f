import type { Page } from "@playwright/test";
import { writeHome } from "../tests/support/home";
import { generateOrg } from "../tests/support/org";
import { expect, test } from "./support";

test.use({ home: { prepare: (dir) => writeHome(generateOrg(1000), dir) } });

function scriptBytes(page: Page) {
  return page.evaluate(() => {
    const resources = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
    return resources
      .filter(({ name }) => name.includes(".js"))
      .reduce((sum, script) => sum + script.encodedBodySize, 0);
  });
}

for (const [path, lastRow] of [
  ["/delegation", / 601$/],
  ["/employees?sort=id", / 999$/],
]) {
  test(`${path} draws only the rows in view, within 300 KB of script`, async ({ admin }) => {
    await admin.goto(path);
    const table = admin.getByRole("table").first();
    await expect(table.getByRole("link").first()).toBeVisible();
    expect(await table.getByRole("row").count()).toBeLessThan(40);
    if (path === "/delegation") await expect(admin.getByRole("table")).toHaveCount(2);
    expect(await scriptBytes(admin)).toBeLessThan(300_000);

    await table.locator("..").press("End");
    await expect(table.getByRole("link", { name: lastRow })).toBeVisible();
    await admin.getByRole("searchbox").fill("agent-851");
    await expect(table.getByRole("row")).toHaveText([/./, / 851/]);
    if (path === "/delegation") await expect(admin.getByRole("button", { name: "Add pair" })).toBeDisabled();
  });
}
