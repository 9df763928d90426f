import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, BrowserContext } from "@playwright/test";
import { median } from "../measure";

const RUNS = 5;
export const PATIENCE_MS = 120_000;
export const VIEW = { viewport: { width: 1440, height: 1000 }, locale: "en-US" };

/** Where a page is, and an expression that is true once its content is drawn. */
export type Target = [path: string, usable: string];

/** A page that the server drew can be read before React has woken it, but does not yet respond. */
const AWAKE = `Object.keys(document.querySelector("main td a, main [data-agent]") ?? { __reactProps: 0 }).some((key) => key.startsWith("__reactProps"))`;
/** Opening a window keeps the browser busy for a while, which is no part of loading a page. */
const SETTLE_MS = 1000;

export type Load = { drawnMs: number; awakeMs: number; scriptKb: number };
export type SignedIn = Awaited<ReturnType<BrowserContext["storageState"]>>;

/** The page's clock two frames after a condition first holds. It runs in the page, so that asking costs no time. */
const timeUntil = (condition: string): string => `(async () => {
  while (!(${condition})) await new Promise((resolve) => setTimeout(resolve, 10));
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return performance.now();
})()`;

/** Each load has a new browser context, so nothing is cached. */
export async function timeLoad(
  browser: Browser,
  storageState: SignedIn,
  origin: string,
  [path, content]: Target,
): Promise<Load> {
  const loads: Load[] = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage({ ...VIEW, storageState, bypassCSP: true });
    await page.addInitScript(
      `Promise.all([${timeUntil(content)}, ${timeUntil(`${content} && ${AWAKE}`)}]).then((found) => (window.times = found))`,
    );
    await sleep(SETTLE_MS);
    await page.goto(origin + path, { waitUntil: "commit" });
    const times = await page.waitForFunction(() => (window as { times?: [number, number] }).times, null, {
      polling: 200,
      timeout: PATIENCE_MS,
    });
    const [drawnMs, awakeMs] = (await times.jsonValue())!;
    const scriptKb = await page.evaluate(() => {
      const files = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
      const scripts = files.filter(({ name }) => /\.m?js(\?|$)/.test(name));
      return scripts.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000;
    });
    loads.push({ drawnMs, awakeMs, scriptKb });
    await page.close();
  }
  const typical = (key: keyof Load): number => median(loads.map((load) => load[key]));
  return { drawnMs: typical("drawnMs"), awakeMs: typical("awakeMs"), scriptKb: typical("scriptKb") };
}
