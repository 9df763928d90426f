import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Browser, type BrowserContext } from "@playwright/test";
import { launchOptions } from "@/scripts/chromium";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { startServer } from "@/tests/support/processes";
import { median, report, round, withHome } from "./measure";

const RUNS = 3;
const PATIENCE_MS = 120_000;
const VIEW = { viewport: { width: 1440, height: 1000 }, locale: "en-US" };
const GATEWAY = "http://127.0.0.1:18789";

/** Where a page is, and an expression that is true once its content is drawn. */
type Target = [path: string, usable: string];
const drawn = (selector: string, least = 1): string => `document.querySelectorAll('${selector}').length >= ${least}`;

function pagesAt(size: number): { name: string; ours: Target; theirs: Target; goal: number }[] {
  const pairs = Math.min(200, size / 5);
  const large = size > 40;
  return [
    {
      name: "Delegation page",
      ours: ["/delegation", `${drawn("input[type=radio]:enabled")} && ${drawn("main td a", 10)}`],
      theirs: [
        "/app/system/settings?tab=delegation",
        `${drawn("select", pairs * 2)} && document.querySelector("select").length > ${size}`,
      ],
      goal: large ? 20 : 2,
    },
    {
      name: "Directory",
      ours: ["/employees", drawn("main td a", 10)],
      theirs: ["/agents", `document.querySelector("main")?.textContent.split("@agent-").length >= ${size}`],
      goal: large ? 6 : 2,
    },
    {
      name: "Org chart",
      ours: ["/chart", drawn("[data-agent]", 6)],
      theirs: ["/org", drawn("main svg text", size * 3)],
      goal: large ? 3 : 2,
    },
  ];
}

/** A page that the server drew can be read before React has woken it, but does not yet respond. */
const AWAKE = `Object.keys(document.querySelector("main td a, main [data-agent]") ?? { __reactProps: 0 }).some((key) => key.startsWith("__reactProps"))`;
/** Opening a window keeps the browser busy for a while, which is no part of loading a page. */
const SETTLE_MS = Number(process.env.SETTLE_MS ?? 1000);

type Load = { drawnMs: number; awakeMs: number; scriptKb: number };
type SignedIn = Awaited<ReturnType<BrowserContext["storageState"]>>;

/** The page's clock two frames after a condition first holds. It runs in the page, so that asking costs no time. */
const timeUntil = (condition: string): string => `(async () => {
  while (!(${condition})) await new Promise((resolve) => setTimeout(resolve, 10));
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return performance.now();
})()`;

/** Each load has a new browser context, so nothing is cached. */
async function timeLoad(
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

async function timeOrgate(browser: Browser, dir: string, targets: Target[]): Promise<Load[]> {
  const server = await startServer(dir);
  try {
    const context = await browser.newContext();
    const token = new URL(server.setupUrl!).searchParams.get("token");
    await context.request.post(`${server.url}/api/setup`, {
      data: { token, email: "admin@example.com", password: "long enough" },
    });
    const loads: Load[] = [];
    for (const target of targets) loads.push(await timeLoad(browser, await context.storageState(), server.url, target));
    return loads;
  } finally {
    await server.stop();
  }
}

async function timeDuduclaw(browser: Browser, dir: string, targets: Target[]): Promise<Load[]> {
  const env = {
    PATH: process.env.PATH,
    HOME: dir,
    DUDUCLAW_HOME: dir,
    DUDUCLAW_AUTO_UPDATE: "0",
    DUDUCLAW_MDNS_ADVERTISE: "0",
  };
  const gateway = spawn(DUDUCLAW_BIN!, ["gateway"], { env: env as object as NodeJS.ProcessEnv, stdio: "ignore" });
  const exited = once(gateway, "exit");
  try {
    const isUp = (): Promise<boolean> =>
      fetch(`${GATEWAY}/health`).then(
        ({ ok }) => ok,
        () => false,
      );
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline && !(await isUp());) await sleep(200);
    // It goes on starting up for a while, which would count against its pages.
    await sleep(5000);
    // It signs in any browser on the same machine by itself.
    const page = await browser.newPage(VIEW);
    await page.addInitScript(`localStorage.setItem("duduclaw-locale", "en")`);
    await page.goto(`${GATEWAY}/about`);
    await page.getByText("New task").first().waitFor({ timeout: PATIENCE_MS });
    const signedIn = await page.context().storageState();
    await page.close();
    const loads: Load[] = [];
    for (const target of targets) loads.push(await timeLoad(browser, signedIn, GATEWAY, target));
    return loads;
  } finally {
    gateway.kill("SIGKILL");
    await exited;
  }
}

async function compare(): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  for (const size of [40, 1000]) {
    const pages = pagesAt(size);
    const ours = await withHome(size, "balanced", (dir) =>
      timeOrgate(
        browser,
        dir,
        pages.map((page) => page.ours),
      ),
    );
    const theirs =
      DUDUCLAW_BIN &&
      (await withHome(size, "balanced", (dir) =>
        timeDuduclaw(
          browser,
          dir,
          pages.map((page) => page.theirs),
        ),
      ));
    pages.forEach(({ name, goal }, index) => {
      const script = `${round(ours[index]!.scriptKb)} KB of script`;
      for (const [key, stage] of [
        ["drawnMs", "drawn"],
        ["awakeMs", `responding (${script})`],
      ] as const) {
        const [what, time] = [`${name}, ${round(size)} agents, ${stage}`, ours[index]![key]];
        if (theirs) report(what, { ours: time, theirs: theirs[index]![key], against: "DuDuClaw", timesFaster: goal });
        else console.log(`| ${what} | ${round(time)} ms | | | |`);
      }
    });
  }
  await browser.close();
}

await compare();
