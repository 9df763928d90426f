// The audit page's reads over a large log. `npx tsx bench/audit.ts [ROWS]`
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { hashLine } from "@/lib/audit/lines";
import { call, type Context } from "@/lib/core/operation";
import { getDenials, listAudit } from "@/lib/operations/audit";
import { allowed, appendRows, daysAgo, denied, gatewayCall, TOOLS } from "@/tests/audit/rows";
import { adminContext } from "@/tests/support/context";
import { elapsedMs, race, report, round, withHome } from "./measure";

const ROWS = Number(process.argv[2] ?? 1_000_000);
const FEW_ROWS = 10_000;
const AGENTS = 1000;

/** Orgate's and DuDuClaw's rows among 20,000 routes, spread over the last 29 days, one in ten a denial. */
function writeLog(dir: string, rows: number): void {
  const row = (index: number): object => {
    const [sender, at] = [`agent-${index % AGENTS}`, daysAgo(29 * (1 - index / rows))];
    const target = `agent-${(index + 1 + (Math.floor(index / AGENTS) % 20)) % AGENTS}`;
    if (index % 10 === 0) return denied(sender, target, at);
    if (index % 2 === 0) return allowed(sender, target, at);
    return gatewayCall(sender, "tasks_create", { assigned_to: target, title: `Check order ${index}` }, at);
  };
  for (let done = 0; done < rows; done += FEW_ROWS) {
    const indexes = Array.from({ length: Math.min(FEW_ROWS, rows - done) }, (_, index) => done + index);
    appendRows(
      dir,
      TOOLS,
      indexes.map((index) => ({ _prev_hash: hashLine(String(index)), ...row(index) })),
    );
  }
}

async function readAndParse(dir: string): Promise<void> {
  let rest = "";
  for await (const chunk of createReadStream(join(dir, TOOLS), { encoding: "utf8", highWaterMark: 1 << 20 })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop()!;
    for (const line of lines) JSON.parse(line);
  }
}

async function searchAll(context: Context, query: object): Promise<void> {
  let before: string | undefined;
  do before = (await call(listAudit, context, { ...query, before })).next ?? undefined;
  while (before);
}

async function measure(small: Context, large: Context): Promise<void> {
  const rows = `${ROWS.toLocaleString("en")} rows`;
  const opening = await race(51, { small: () => call(listAudit, small, {}), large: () => call(listAudit, large, {}) });
  report(`First page of ${rows}`, {
    ours: opening.large,
    theirs: opening.small,
    against: "10,000 rows",
    atMostTimes: 2,
  });

  const { parse, ...searches } = await race(3, {
    parse: () => readAndParse(large.instance.dir),
    "a word that no row has": () => searchAll(large, { q: "warehouse" }),
    "one agent": () => searchAll(large, { agent: "agent-7" }),
    "a word only in hidden fields": () => searchAll(large, { q: "order" }),
  });
  for (const [what, ours] of Object.entries(searches))
    report(`Search of ${rows} for ${what}`, { ours, theirs: parse, against: "read and JSON.parse", atMostTimes: 1 });

  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await searchAll(large, { q: "warehouse" });
  delay.disable();
  console.log(
    `Wait for the event loop during a search: ${round(delay.percentile(99) / 1e6)} ms at the 99th percentile`,
  );

  const first = await elapsedMs(() => call(getDenials, large, {}));
  const { later } = await race(11, {
    later() {
      appendRows(large.instance.dir, TOOLS, [denied("agent-1", "agent-2")]);
      return call(getDenials, large, {});
    },
  });
  console.log(`Overview over ${rows}: ${round(first)} ms for the first tally, then ${round(later)} ms`);
}

await withHome(10, "balanced", (small) =>
  withHome(10, "balanced", (large) => {
    writeLog(small, FEW_ROWS);
    writeLog(large, ROWS);
    return measure(adminContext(small), adminContext(large));
  }),
);
