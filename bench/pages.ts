import { chromium } from "@playwright/test";
import { launchOptions } from "@/scripts/chromium";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { SHAPES, type Shape } from "@/tests/support/org";
import { startDuduclaw, startOrgate, timePages } from "./browser/dashboards";
import type { Load, Target } from "./browser/load";
import { report, round, withHome } from "./measure";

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

const browser = await chromium.launch(launchOptions());

function timeSide(side: "ours" | "theirs", size: number, shape: Shape = "balanced"): Promise<Load[]> {
  const start = side === "ours" ? startOrgate : startDuduclaw;
  const targets = pagesAt(size).map((page) => page[side]);
  return withHome(size, shape, async (dir) => timePages(browser, await start(dir), targets));
}

async function compareAt(size: number): Promise<Load[]> {
  const ours = await timeSide("ours", size);
  const theirs = DUDUCLAW_BIN && (await timeSide("theirs", size));
  pagesAt(size).forEach(({ name, goal }, index) => {
    const { drawnMs, awakeMs, scriptKb } = ours[index]!;
    const what = `${name}, ${round(size)} agents (drawn at ${round(drawnMs)} ms, ${round(scriptKb)} KB of script)`;
    if (theirs) report(what, { ours: awakeMs, theirs: theirs[index]!.awakeMs, against: "DuDuClaw", timesFaster: goal });
    else console.log(`| ${what} | ${round(awakeMs)} ms | | | |`);
  });
  return ours;
}

await compareAt(40);
const atThousand = await compareAt(1000);

// At 10,000 agents Orgate is compared with itself, on each shape.
const large: { shape: Shape; loads: Load[] }[] = [];
for (const shape of Object.keys(SHAPES) as Shape[]) large.push({ shape, loads: await timeSide("ours", 10_000, shape) });
pagesAt(10_000).forEach(({ name }, index) => {
  const [worst] = large
    .map(({ shape, loads }) => ({ shape, ours: loads[index]!.awakeMs }))
    .sort((a, b) => b.ours - a.ours);
  report(`${name}, 10,000 agents (worst shape: ${worst!.shape})`, {
    ours: worst!.ours,
    theirs: atThousand[index]!.awakeMs,
    against: "at 1,000",
    atMostTimes: 12,
  });
});
await browser.close();
