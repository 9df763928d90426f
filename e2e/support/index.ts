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

/** A page arrives drawn, and is deaf until React takes it over. Next adds its route announcer at that moment. */
function waitForHydration(page: Page) {
  const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)];
  const hydrated = () => page.locator("next-route-announcer").waitFor({ state: "attached" });
  page.goto = (...address) => goto(...address).finally(hydrated);
  page.reload = (...options) => reload(...options).finally(hydrated);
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
      waitForHydration(page);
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

/** Waits for the page to settle first: a colour in transition has no contrast to judge. */
export async function expectAccessible(page: Page) {
  await page.waitForFunction(
    () => document.title && !document.querySelector("[aria-busy=true]") && document.getAnimations().length === 0,
  );
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  expect(
    violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
  ).toEqual([]);
}

export function button(within: Page | Locator, name: string) {
  return within.getByRole("button", { name, exact: true });
}

/** Chooses an item in the menu of the row that is about `name`. */
export async function chooseAction(page: Page, name: string, item: string) {
  await button(page, `Actions for ${name}`).click();
  await page.getByRole("menu").getByText(item, { exact: true }).click();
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
export async function saveReview(page: Page, label = "Save") {
  const dialog = page.getByRole("dialog");
  await button(dialog, label).click();
  await expect(dialog).toBeHidden();
}
