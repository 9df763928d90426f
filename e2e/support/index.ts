import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type Orgate, type Role, startOrgate } from "./orgate";

export { expect };
export { PASSWORD } from "./orgate";

interface Fixtures extends Record<Role, Page> {
  /** The sample company, nothing, or whatever `prepare` writes before the first start. */
  home: "sample" | "empty" | { prepare(dir: string): unknown };
  /** The agent that the `manager` page's account is bound to. */
  managed: string;
  orgate: Orgate;
  openAs(role: Role): Promise<Page>;
}

/** Every test gets its own server and home. `admin`, `manager` and `auditor` are signed-in pages; `page` is not. */
export const test = base.extend<Fixtures>({
  home: ["sample", { option: true }],
  managed: ["sales-lead", { option: true }],

  async orgate({ home }, provide) {
    const orgate = await startOrgate(typeof home === "object" ? home.prepare : undefined);
    try {
      if (home === "sample") await orgate.api("POST", "/api/sample");
      await provide(orgate);
    } finally {
      await orgate.stop();
    }
  },
  baseURL: ({ orgate }, provide) => provide(orgate.url),

  async openAs({ browser, orgate, managed }, provide) {
    const pages: Page[] = [];
    const crashes: Error[] = [];
    await provide(async (role) => {
      const page = await (await browser.newContext({ baseURL: orgate.url })).newPage();
      pages.push(page.on("pageerror", (error) => crashes.push(error)));
      await orgate.signIn(page.context(), role, role === "manager" ? managed : undefined);
      return page;
    });
    for (const page of pages) await page.context().close();
    expect(crashes).toEqual([]);
  },
  admin: async ({ openAs }, provide) => provide(await openAs("admin")),
  manager: async ({ openAs }, provide) => provide(await openAs("manager")),
  auditor: async ({ openAs }, provide) => provide(await openAs("auditor")),
});

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

/** Chooses an agent in the `AgentPicker` that `trigger` opens. */
export async function pickAgent(trigger: Locator, id: string) {
  await trigger.click();
  const list = trigger.page().getByRole("dialog", { name: "Choose an employee" });
  await list.getByRole("combobox").fill(id);
  await list
    .getByRole("option")
    .filter({ has: trigger.page().getByText(id, { exact: true }) })
    .first()
    .click();
  await expect(list).toBeHidden();
}

/** Presses a button of the open dialog, once it is ready, and waits for the dialog to close. */
export async function saveReview(page: Page, button = "Save") {
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: button, exact: true }).click();
  await expect(dialog).toBeHidden();
}
