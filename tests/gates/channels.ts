import { execFile } from "node:child_process";
import type { Instance } from "@/lib/core/instance";
import { Dispatcher } from "@/lib/dispatch/dispatcher";
import { NO_LINEAGE } from "@/lib/gate/lineage";
import { enqueue } from "@/lib/queue/enqueue";
import { a2aClient } from "@/tests/a2a/client";
import { delegation } from "@/tests/access/serve";
import { SECURITY, TOOLS } from "@/tests/audit/rows";
import { write } from "@/tests/support/home";
import { ORGATE_BIN } from "@/tests/support/processes";
import { ORG, type Case } from "./cases";
import type { Scene, Transport } from "./scene";

/** `reason` only where the channel tells it. */
export type Outcome = { verdict: "allowed" | "refused" | "waiting"; reason?: string };

/** One way of handing work over, or of asking whether one may. */
export type Channel = {
  name: string;
  home: "served" | "idle";
  /** Where a refusal is logged. A question leaves no row. */
  log?: { file: string; path: string };
  /** Whether the case can be put to it at all. */
  carries?(asked: Case): boolean;
  /** It stores work, which must then exist only if it was allowed. */
  stores?: true;
  /** Naming oneself is no delegation here. */
  allowsSelf?: true;
  /** It judges work that was accepted earlier. */
  dispatches?: true;
  attempt(scene: Scene, asked: Case): Promise<Outcome>;
};

const outcome = (allowed: boolean, reason?: string): Outcome => ({ verdict: allowed ? "allowed" : "refused", reason });
const isActive = (id: string) => ORG.agents.some((agent) => agent.id === id && !agent.status);
const targetOf = ({ to, target = to }: Case) => target;

/** It does not block, or this process would miss the server closing an idle connection, and then reuse it. */
function orgate(dir: string, args: string[]): Promise<{ status: number | null; stdout: string }> {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, [ORGATE_BIN, ...args, "--home", dir], (_error, stdout) =>
      resolve({ status: child.exitCode, stdout }),
    );
  });
}

const TOOL_ARGUMENTS = {
  send_to_agent: (to) => ({ agent_id: to, prompt: "Hello" }),
  spawn_agent: (to) => ({ agent_id: to, task: "Count" }),
  tasks_create: (to) => ({ title: "Count", assigned_to: to }),
  tasks_update: (to, task_id) => ({ task_id, assigned_to: to }),
  create_task: (to) => ({ goal: "Stock", steps: [{ description: "Plan" }, { description: "Count", agent: to }] }),
  schedule_task: (to) => ({ cron: "0 0 29 2 *", task: "Count", agent_id: to }),
};

function toolChannel(tool: string, transport: Transport): Channel {
  const onBoard = tool.startsWith("tasks_");
  return {
    name: `${tool} over ${transport}`,
    home: "served",
    log: { file: TOOLS, path: tool },
    // On the board, an empty assignee means nobody. A tool corrects the case of a visible agent's id before it asks.
    carries: ({ from, to }) => isActive(from) && !(onBoard && to === "") && to !== "Bob",
    stores: true,
    allowsSelf: tool.endsWith("_agent") ? undefined : true,
    async attempt(scene, { from, to }) {
      const client = await scene.mcp(transport, from);
      const own = tool === "tasks_update" ? (await client.call("tasks_create", { title: "Mine" })).value.id : undefined;
      return outcome((await client.call(tool, TOOL_ARGUMENTS[tool](to, own))).ok);
    },
  };
}

function apiChannel(sender: string, path: string, client: "admin" | "service"): Channel {
  return {
    name: `POST ${path}`,
    home: "served",
    log: { file: SECURITY, path: sender },
    carries: ({ from }) => from === sender,
    stores: true,
    async attempt(scene, { to }) {
      const { status, body } = await scene[client]("POST", path, { agent_id: to, prompt: "Hello" });
      return outcome(status < 300, body.error?.details.reason);
    },
  };
}

/** As if it had been accepted before the org took its present shape. */
const accepted = ({ db }: Instance, asked: Case) =>
  enqueue(db, { ...NO_LINEAGE, source: "send_to_agent", sender: asked.from, target: targetOf(asked), prompt: "Hello" });

async function fateOfWork({ db }: Instance): Promise<Outcome> {
  const { state, reason } = await db.selectFrom("work").selectAll().executeTakeFirstOrThrow();
  const verdict = { done: "allowed", running: "allowed", queued: "waiting" }[state] ?? state;
  return { verdict, reason: reason ?? undefined };
}

const AT_DISPATCH: Channel[] = [
  {
    name: "dispatch to a runner",
    home: "idle",
    log: { file: SECURITY, path: "dispatch" },
    async attempt({ idle }, asked) {
      await accepted(idle, asked);
      await new Dispatcher(idle).once();
      return fateOfWork(idle);
    },
  },
  {
    name: "inbox_take",
    home: "served",
    log: { file: SECURITY, path: "dispatch" },
    carries: (asked) => isActive(targetOf(asked)),
    async attempt({ served, mcp }, asked) {
      await accepted(served, asked);
      await (await mcp("http", targetOf(asked))).call("inbox_take");
      return fateOfWork(served);
    },
  },
  {
    name: "a schedule's firing",
    home: "idle",
    log: { file: SECURITY, path: "schedule_dispatch" },
    allowsSelf: true,
    async attempt({ idle }, asked) {
      const past = new Date(0).toISOString();
      const schedule = { id: "s", name: "s", cron: "0 0 29 2 *", cron_timezone: "UTC", task: "Count", next_at: past };
      const parties = { sender: asked.from, target: targetOf(asked) };
      await idle.db
        .insertInto("schedules")
        .values({ ...NO_LINEAGE, ...schedule, ...parties, created_at: past })
        .execute();
      await new Dispatcher(idle).once();
      return fateOfWork(idle);
    },
  },
  {
    name: "the bus, by orgate dispatch --once",
    home: "idle",
    log: { file: SECURITY, path: "bus_dispatch" },
    async attempt({ idle }, { from, to }) {
      const line = { type: "agent_message", message_id: "m", agent_id: to, payload: "Hello", sender_agent: from };
      write(idle.dir, "bus_queue.jsonl", `${JSON.stringify(line)}\n`);
      await orgate(idle.dir, ["dispatch", "--once"]);
      return fateOfWork(idle);
    },
  },
];

const QUESTIONS: Channel[] = [
  {
    name: "AuthZEN",
    home: "served",
    log: { file: SECURITY, path: "authzen" },
    async attempt({ service }, { from, to }) {
      const { body } = await service("POST", "/access/v1/evaluation", delegation(from, to));
      return outcome(body.decision, body.context.reason);
    },
  },
  {
    name: "an AuthZEN batch",
    home: "served",
    log: { file: SECURITY, path: "authzen" },
    async attempt({ service }, { from, to }) {
      const { body } = await service("POST", "/access/v1/evaluations", { evaluations: [delegation(from, to)] });
      return outcome(body.evaluations[0].decision, body.evaluations[0].context.reason);
    },
  },
  {
    name: "an AuthZEN search",
    home: "served",
    async attempt({ service }, asked) {
      const { body } = await service("POST", "/access/v1/search/resource", delegation(asked.from, ""));
      return outcome(body.results.some(({ id }) => id === targetOf(asked)));
    },
  },
  {
    name: "GET /api/check",
    home: "served",
    async attempt({ admin }, { from, to }) {
      const { body } = await admin("GET", `/api/check?${new URLSearchParams({ from, to })}`);
      return outcome(body.allowed, body.reason);
    },
  },
  {
    name: "orgate check",
    home: "idle",
    async attempt({ idle }, { from, to }) {
      const { status, stdout } = await orgate(idle.dir, ["check", from, to, "--json"]);
      return outcome(status === 0, JSON.parse(stdout).reason);
    },
  },
];

const A2A: Channel = {
  name: "A2A",
  home: "served",
  log: { file: SECURITY, path: "a2a" },
  carries: ({ from }) => from === "a2a-client",
  stores: true,
  attempt: async ({ url, serviceToken }, { to }) =>
    (await a2aClient(url, serviceToken)).send(to).then(
      () => outcome(true),
      ({ message }) => outcome(false, /\((\w+)\)$/.exec(message)?.[1] ?? message),
    ),
};

export const CHANNELS: Channel[] = [
  ...Object.keys(TOOL_ARGUMENTS).flatMap((tool) => [toolChannel(tool, "stdio"), toolChannel(tool, "http")]),
  apiChannel("dashboard", "/api/work", "admin"),
  apiChannel("webhook", "/api/webhook", "service"),
  A2A,
  ...AT_DISPATCH.map((channel): Channel => ({ ...channel, dispatches: true })),
  ...QUESTIONS,
];
