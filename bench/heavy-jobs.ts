// How long a decision waits while the server does each of its heaviest jobs.
// Usage: npx tsx bench/heavy-jobs.ts [all | large | old] [agents]
import { equal, ok } from "node:assert";
import { fork } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "libsql";
import { FILES } from "@/lib/files/paths";
import { write } from "@/tests/support/home";
import { apiClient, createToken, startServer, type Answer, type Api } from "@/tests/support/processes";
import { postRequest } from "./decision-api/load";
import type { ProbeOrders } from "./decision-api/probe";
import { elapsedMs, peakMegabytes, report, round } from "./measure";
import { newHome, yearOldHome } from "./year-old-home";

const [only, size = "10000"] = process.argv.slice(2);
const [LARGE, IDLE_MS, LOCKED_MS] = [Number(size), 5000, 8000];
/** A job's last write is read by the decisions after it, and the watcher follows that up. */
const AFTERMATH_MS = 1000;

type Scene = {
  dir: string;
  admin: Api;
  manager: Api;
  db: Database.Database;
  importCsv(rows: string[], query?: string): Promise<{ change_id: number }>;
  during<Result>(job: string, work: () => Promise<Result>): Promise<Result>;
};

const numbers = (count: number, from = 0): number[] => Array.from({ length: count }, (_, index) => from + index);

async function bodyOf(answer: Promise<Answer>): Promise<Answer["body"]> {
  const { status, body } = await answer;
  ok(status < 300, JSON.stringify(body));
  return body;
}

async function until(isDone: () => boolean | Promise<boolean>): Promise<void> {
  for (const deadline = Date.now() + 60_000; !(await isDone()); await sleep(100))
    ok(Date.now() < deadline, "Timed out.");
}

async function onLargeHome({ dir, admin, db, importCsv, during }: Scene): Promise<void> {
  await during("Doctor", () => bodyOf(admin("GET", "/api/doctor")));
  const rows = [
    "id,reports_to,department",
    ...numbers(LARGE).map((index) => `hire-${index},agent-${index},hires-${index >> 5}`),
  ];
  await during(`The dry run of a ${round(LARGE)}-row import`, () => importCsv(rows, "?dry_run=true"));
  const { change_id } = await during(`A ${round(LARGE)}-row import`, () => importCsv(rows));
  await during("Undoing it", () => bodyOf(admin("POST", `/api/history/${change_id}/undo`, {})));
  const ids = numbers(LARGE / 2, LARGE / 2).map((index) => `agent-${index}`);
  await during(`Moving ${round(ids.length)} agents`, () =>
    bodyOf(admin("PATCH", "/api/agents", { ids, department: "moved" })),
  );

  const { revision } = await bodyOf(admin("GET", "/api/policies"));
  const text = numbers(LARGE)
    .map((index) => `permit (principal == Agent::"agent-${index}", action, resource == Doc::"d");\n`)
    .join("");
  await during(`Saving and loading ${round(LARGE)} Cedar policies`, () =>
    bodyOf(admin("PUT", "/api/policies", { text, revision })),
  );

  write(dir, FILES.settings, 'runner = ["sh", "-c", "sleep 2; echo finished"]');
  const { id } = await bodyOf(admin("POST", "/api/work", { agent_id: "agent-2", prompt: "Wait" }));
  const work = (): Promise<Answer["body"]> => bodyOf(admin("GET", `/api/work/${id}`));
  await until(async () => (await work()).state === "running");
  await during("Another process holds a write for 8 s while a run ends", async () => {
    db.exec("begin immediate");
    await sleep(LOCKED_MS);
    db.exec("commit");
  });
  await until(async () => (await work()).state !== "running");
  console.log(`That run's output was ${(await work()).output?.trim() === "finished" ? "kept" : "LOST"}.`);
}

async function onOldHome({ admin, manager, db, importCsv, during }: Scene): Promise<void> {
  await during("A manager opens the queue", async () => {
    for (const path of ["/queue", "/api/work", "/api/work?state=done,failed"]) await bodyOf(manager("GET", path));
  });
  const { change_id } = await importCsv(["id,reports_to", ...numbers(100).map((index) => `hire-${index},agent-0`)]);
  await during("Undoing a 100-row import", () => bodyOf(admin("POST", `/api/history/${change_id}/undo`, {})));
  const due = new Date().toISOString();
  db.exec(`update schedules set next_at = '${due}' where next_at is not null`);
  const stillDue = db.prepare("select 1 from schedules where next_at = ? limit 1");
  await during("5,000 schedules due together", () => until(() => stillDue.all([due]).length === 0));
}

/** An allowed and a denied hand-over, a Cedar permit, and a grant. No job changes their answers. */
async function questionsFor(admin: Api, token: string): Promise<ProbeOrders["questions"]> {
  const [agent, document] = [
    (index: number): object => ({ type: "agent", id: `agent-${index}` }),
    { type: "Doc", id: "d" },
  ];
  const expires = new Date(Date.now() + 3_600_000).toISOString();
  const grant = { delegator: "agent-0", delegate: "agent-1", actions: ["read"], resource_scope: document, expires };
  const { delegation_id } = await bodyOf(admin("POST", "/api/grants", grant));
  const ask = (decision: boolean, name: string, resource: object, context = {}): ProbeOrders["questions"][number] => ({
    decision,
    request: String(
      postRequest("/access/v1/evaluation", token, { subject: agent(1), action: { name }, resource, context }),
    ),
  });
  return [
    ask(true, "delegate", agent(2)),
    ask(false, "delegate", agent(60)),
    ask(true, "read", document),
    ask(true, "read", document, { delegation_id }),
  ];
}

async function measure(home: string, dir: string, jobs: (scene: Scene) => Promise<void>): Promise<void> {
  const [token, service] = [createToken(dir, "admin"), createToken(dir, "service")];
  const managerToken = createToken(dir, "manager", "--agent", "agent-1");
  const server = await startServer(dir);
  const db = new Database(join(dir, FILES.database));
  try {
    db.exec("pragma busy_timeout = 5000");
    const admin = apiClient(server.url, token);
    const orders: ProbeOrders = {
      port: Number(new URL(server.url).port),
      questions: await questionsFor(admin, service),
    };
    // The server counts the logs when it starts, and that is not idling.
    await bodyOf(admin("GET", "/api/audit/denials"));
    const probe = fork(new URL("decision-api/probe.ts", import.meta.url), [JSON.stringify(orders)]);
    const failed = once(probe, "exit").then(() => Promise.reject(new Error("A decision was wrong, or did not come.")));
    failed.catch(() => {});
    async function waits(): Promise<{ p99: number; worst: number }> {
      probe.send("waits");
      const [times] = (await Promise.race([once(probe, "message"), failed])) as [number[]];
      times.sort((a, b) => a - b);
      return { p99: times[Math.floor(times.length * 0.99)]!, worst: times.at(-1)! };
    }

    await sleep(IDLE_MS).then(waits);
    const idle = await sleep(IDLE_MS).then(waits);
    console.log(
      `\n${home}. Idle, the 99th percentile is ${round(idle.p99)} ms and the worst ${round(idle.worst)} ms.\n`,
    );
    await jobs({
      dir,
      db,
      admin,
      manager: apiClient(server.url, managerToken),
      async importCsv(rows, query = "") {
        const [headers, body] = [{ authorization: `Bearer ${token}` }, rows.join("\n")];
        const reply = await fetch(`${server.url}/api/org/import${query}`, { method: "POST", headers, body });
        equal(reply.status, 200, await reply.clone().text());
        return reply.json();
      },
      async during<Result>(job: string, work: () => Promise<Result>) {
        await waits();
        let result!: Result;
        const jobMs = await elapsedMs(async () => (result = await work()));
        const { p99, worst } = await sleep(Math.min(jobMs / 4, AFTERMATH_MS)).then(waits);
        report(`${job}: 99th percentile`, { ours: p99, theirs: idle.p99, against: "idle", atMostTimes: 3 });
        const allowance = { theirs: Math.max(50, jobMs / 20), against: `allowed in ${round(jobMs / 1000)} s` };
        report(`${job}: worst answer`, { ours: worst, ...allowance, atMostTimes: 1 });
        await sleep(AFTERMATH_MS);
        return result;
      },
    });
    probe.disconnect();
    await failed.catch(() => {});
    const [deciding, dashboard] = [server.process.pid!, server.dashboardPid()].map(peakMegabytes).map(round);
    console.log(`Peak memory: ${deciding} MB in the deciding process and ${dashboard} MB in the dashboard's.`);
  } finally {
    db.close();
    await server.stop();
    rmSync(dir, { recursive: true, force: true });
  }
}

if (only !== "old") await measure(`A new home of ${round(LARGE)} agents`, newHome(LARGE), onLargeHome);
if (only !== "large") await measure("A year-old home of 1,000 agents", yearOldHome(), onOldHome);
