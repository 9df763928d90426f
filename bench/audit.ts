// What reads the audit logs and their counts, on a large log against a new home. `npx tsx bench/audit.ts [ROWS]`
import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { hashLine } from "@/lib/audit/lines";
import { call } from "@/lib/core/operation";
import { getDenials, listAudit } from "@/lib/operations/audit";
import { allowed, appendRows, daysAgo, denied, gatewayCall, TOOLS } from "@/tests/audit/rows";
import { adminContext } from "@/tests/support/context";
import { write } from "@/tests/support/home";
import { apiClient, createToken, orgate, startServer, type Api } from "@/tests/support/processes";
import { elapsedMs, median, race, round, withHome } from "./measure";

const ROWS = Number(process.argv[2] ?? 1_000_000);
const ROWS_IN_A_FILE = 50_000;
const STARTS = 3;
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
  for (let done = 0; done < rows; done += ROWS_IN_A_FILE) {
    if (done > 0) renameSync(join(dir, TOOLS), join(dir, `${TOOLS}.${done}.old`));
    const indexes = Array.from({ length: Math.min(ROWS_IN_A_FILE, rows - done) }, (_, index) => done + index);
    appendRows(
      dir,
      TOOLS,
      indexes.map((index) => ({ _prev_hash: hashLine(String(index)), ...row(index) })),
    );
  }
}

function compare(what: string, { empty, full }: Record<"empty" | "full", number>): void {
  const met = full <= 2 * empty || full < empty + 50;
  console.log(
    `| ${what} | ${round(full)} ms | new home: ${round(empty)} ms | ≤ 2× or + 50 ms, ${met ? "met" : "missed"} |`,
  );
}

/** Each request's time when it is the first of its kind that a new server gets. */
async function firstRequests(dir: string, rows: number): Promise<Record<string, number>> {
  const tokens = [["admin"], ["manager", "--agent", "agent-0"], ["manager", "--agent", "agent-1"]].map(
    ([role, ...more]) => createToken(dir, role!, ...more),
  );
  const server = await startServer(dir);
  const [admin, head, lead] = tokens.map((token) => apiClient(server.url, token)) as [Api, Api, Api];
  const move = { ids: ["agent-500"], reports_to: "agent-1", dry_run: true };
  const requests: Record<string, () => Promise<unknown>> = {
    Overview: async () => strictEqual((await admin("GET", "/api/audit/denials")).body.denied, rows / 10),
    "Overview, as the head of the org": async () =>
      strictEqual((await head("GET", "/api/audit/denials")).body.denied, rows / 10),
    "Overview, as a team's manager": async () => strictEqual((await lead("GET", "/api/audit/denials")).status, 200),
    "First page of the log": async () =>
      strictEqual((await admin("GET", "/api/audit")).body.items.length >= 100, rows > 0),
    "Replay in a dry run": async () =>
      strictEqual((await admin("PATCH", "/api/agents", move)).body.replay.replayed, rows),
    "Pair review": async () => strictEqual((await admin("GET", "/api/delegation/review")).body.has_traffic, rows > 0),
    Doctor: async () => strictEqual((await admin("GET", "/api/doctor")).status, 200),
  };
  try {
    // Loading the API's code is the same on both homes, and would hide the difference.
    await admin("GET", "/api/session");
    const times: Record<string, number> = {};
    for (const [what, request] of Object.entries(requests)) times[what] = await elapsedMs(request);
    return times;
  } finally {
    await server.stop();
  }
}

async function measure(empty: string, full: string): Promise<void> {
  const context = adminContext(full);
  const counting = await elapsedMs(async () => {
    const { allowed, denied } = await call(getDenials, context, {});
    deepStrictEqual([allowed, denied], [ROWS * 0.9, ROWS * 0.1]);
  });
  console.log(`Counting ${ROWS.toLocaleString("en")} rows that no process has seen, once: ${round(counting)} ms`);

  const starts: Record<"empty" | "full", Record<string, number>>[] = [];
  while (starts.length < STARTS)
    starts.push({ empty: await firstRequests(empty, 0), full: await firstRequests(full, ROWS) });
  for (const what of Object.keys(starts[0]!.full)) {
    const on = (home: "empty" | "full"): number => median(starts.map((start) => start[home][what]!));
    compare(`${what}, in a new server`, { empty: on("empty"), full: on("full") });
  }

  write(empty, "move.csv", "id,reports_to\nagent-500,agent-1\n");
  for (const args of [["doctor"], ["org", "import", join(empty, "move.csv"), "--dry-run"]]) {
    const on = (dir: string) => (): void => ok(orgate(dir, args).stdout);
    compare(`orgate ${args.slice(0, 2).join(" ")}`, await race(5, { empty: on(empty), full: on(full) }));
  }

  for (const query of [{ q: "warehouse" }, { agent: "agent-7" }, { kind: "change" }]) {
    const took = await elapsedMs(async () => {
      let before: string | undefined;
      do before = (await call(listAudit, context, { ...query, before })).next ?? undefined;
      while (before);
    });
    console.log(`Search of the whole log for ${JSON.stringify(query)}: ${round(took)} ms`);
  }
}

await withHome(AGENTS, "balanced", (empty) =>
  withHome(AGENTS, "balanced", (full) => {
    writeLog(full, ROWS);
    return measure(empty, full);
  }),
);
