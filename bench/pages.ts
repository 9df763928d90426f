// Cold loads of the two busiest pages, in a real browser: tsx bench/pages.ts [AGENTS...]
// A load counts from the start of navigation until names are drawn, controls work and two frames have passed.
import { type Browser, type BrowserContextOptions, chromium } from "@playwright/test";
import { startOrgate } from "@/e2e/support/orgate";
import config from "@/playwright.config";
import { writeHome } from "@/tests/support/home";
import { generateOrg } from "@/tests/support/org";
import { median, round } from "./measure";

const LOADS = 5;
const PAGES = ["/delegation", "/employees"];
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [40, 1000];

interface Load {
  usableMs: number;
  scriptBytes: number;
  elements: number;
}

async function coldLoad(browser: Browser, options: BrowserContextOptions, path: string): Promise<Load> {
  const page = await browser.newPage({ ...options, viewport: { width: 1440, height: 1000 } });
  await page.goto(path, { waitUntil: "commit" });
  // Rows are drawn only by the browser, so a linked name also shows that the page responds.
  const usableMs = await page.evaluate<number>(`(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    while (!document.querySelector("main td a")) await frame();
    await frame().then(frame);
    return performance.now();
  })()`);
  const weight = await page.evaluate(() => ({
    scriptBytes: (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.includes(".js"))
      .reduce((sum, script) => sum + script.transferSize, 0),
    elements: document.querySelectorAll("*").length,
  }));
  await page.close();
  return { usableMs, ...weight };
}

async function measure(browser: Browser, size: number): Promise<void> {
  const orgate = await startOrgate((dir) => writeHome(generateOrg(size), dir));
  try {
    const signedIn = await browser.newContext();
    await orgate.signIn(signedIn, "admin");
    const options = { baseURL: orgate.url, storageState: await signedIn.storageState() };
    for (const path of PAGES) {
      const loads: Load[] = [];
      while (loads.length < LOADS) loads.push(await coldLoad(browser, options, path));
      const middle = (figure: keyof Load): number => median(loads.map((load) => load[figure]));
      console.log(
        `| ${path} | ${round(size)} | ${round(middle("usableMs"))} ms | ${round(middle("scriptBytes") / 1000)} KB | ${middle("elements")} |`,
      );
    }
  } finally {
    await orgate.stop();
  }
}

const browser = await chromium.launch(config.use?.launchOptions);
try {
  console.log("| Page | Agents | Usable after | Script transferred | Elements |\n|---|---|---|---|---|");
  for (const size of sizes) await measure(browser, size);
} finally {
  await browser.close();
}
