import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { startServer } from "@/tests/support/processes";
import { PATIENCE_MS, timeLoad, VIEW, type Load, type Target } from "./load";

/** A server goes on starting up for a while, which would count against its pages. */
const START_UP_MS = 5000;

export type Dashboard = { origin: string; signIn(page: Page): Promise<void>; stop(): Promise<unknown> };

/** Both products get the same start: a pause, then a sign-in that ends on a page that is not timed. */
export async function timePages(browser: Browser, dashboard: Dashboard, targets: Target[]): Promise<Load[]> {
  try {
    await sleep(START_UP_MS);
    const page = await browser.newPage(VIEW);
    await dashboard.signIn(page);
    const signedIn = await page.context().storageState();
    await page.close();
    const loads: Load[] = [];
    for (const target of targets) loads.push(await timeLoad(browser, signedIn, dashboard.origin, target));
    return loads;
  } finally {
    await dashboard.stop();
  }
}

export async function startOrgate(dir: string): Promise<Dashboard> {
  const { url, setupUrl, stop } = await startServer(dir);
  return {
    origin: url,
    stop,
    async signIn(page) {
      const token = new URL(setupUrl!).searchParams.get("token");
      await page.request.post(`${url}/api/setup`, {
        data: { token, email: "admin@example.com", password: "long enough" },
      });
      await page.goto(`${url}/history`);
    },
  };
}

export async function startDuduclaw(dir: string): Promise<Dashboard> {
  const origin = "http://127.0.0.1:18789";
  const env = {
    PATH: process.env.PATH,
    HOME: dir,
    DUDUCLAW_HOME: dir,
    DUDUCLAW_AUTO_UPDATE: "0",
    DUDUCLAW_MDNS_ADVERTISE: "0",
  };
  const gateway = spawn(DUDUCLAW_BIN!, ["gateway"], { env: env as object as NodeJS.ProcessEnv, stdio: "ignore" });
  const exited = once(gateway, "exit");
  const isUp = (): Promise<boolean> =>
    fetch(`${origin}/health`).then(
      ({ ok }) => ok,
      () => false,
    );
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !(await isUp());) await sleep(200);
  return {
    origin,
    stop() {
      gateway.kill("SIGKILL");
      return exited;
    },
    // It signs in any browser on the same machine by itself.
    async signIn(page) {
      await page.addInitScript(`localStorage.setItem("duduclaw-locale", "en")`);
      await page.goto(`${origin}/about`);
      await page.getByText("New task").first().waitFor({ timeout: PATIENCE_MS });
    },
  };
}
