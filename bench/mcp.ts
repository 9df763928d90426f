// Times MCP tools over stdio against DuDuClaw's server on the same org, both warm. Sizes: npx tsx bench/mcp.ts 20 1000
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { identityOf } from "@/tests/mcp/client";
import { DUDUCLAW_BIN } from "@/tests/support/duduclaw";
import { ORGATE_BIN } from "@/tests/support/processes";
import { elapsedMs, median, peakMegabytes, report, round, withHome } from "./measure";

const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [20, 1000, 10_000];
// DuDuClaw answers "Rate limited" after 100 calls, so each case gets a new server and stays below that.
// It is compiled ahead of time, whereas V8 takes some hundreds of calls to become warm.
const WARM_UP = { ours: 1000, theirs: 10 };
const TIMED = 80;
// One session's calls are over in some milliseconds, so a busy moment would decide its figure.
const SESSIONS = 7;

type Reply = { result?: { content?: { text: string }[]; isError?: boolean } };
type Session = {
  ask(method: string, params: object): Promise<Reply>;
  call(name: string, args: object): Promise<Reply>;
  peakMegabytes(): number;
  stop(): Promise<void>;
};

/** A bare client, since the SDK's own work per call would hide the difference between the servers. */
async function open(side: "ours" | "theirs", dir: string, agent: string): Promise<Session> {
  const env = { PATH: process.env.PATH, ...identityOf(dir, agent), DUDUCLAW_MCP_ALLOW_UNAUTHENTICATED: "1" };
  const [program, ...args] = side === "ours" ? [process.execPath, ORGATE_BIN, "mcp"] : [DUDUCLAW_BIN!, "mcp-server"];
  const child = spawn(program!, args, { env: env as never, stdio: ["pipe", "pipe", "ignore"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object): boolean => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;
  async function ask(method: string, params: object): Promise<Reply> {
    send({ id: ++id, method, params });
    return JSON.parse((await lines.next()).value);
  }
  await ask("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  send({ method: "notifications/initialized" });
  return {
    ask,
    call: (name, input) => ask("tools/call", { name, arguments: input }),
    peakMegabytes: () => peakMegabytes(child.pid!),
    stop: async () => void (child.kill() && (await once(child, "exit"))),
  };
}

type Case = {
  what: string;
  agent: string;
  tool: string;
  args: object;
  expected: RegExp;
  goals: Record<number, number>;
};

const FIND = { tool: "agent_status", args: { agent_id: "agent-1" }, expected: /agent-1/ };

function casesFor(size: number): Case[] {
  const goals = { 20: 2, 1000: 10, 10_000: 50 };
  // The last agent and `agent-1` are a pair; this one shares no line, pair or department with the target.
  const [leaf, stranger] = [`agent-${size - 2}`, "agent-6"];
  const denied = { tool: "spawn_agent", args: { agent_id: stranger, task: "Draft it" }, expected: /denied|拒絕|遭拒/ };
  const task = { tool: "tasks_create", args: { title: "Draft it", assigned_to: "agent-1" }, expected: /Draft it/ };
  return [
    { what: "denied `spawn_agent`", agent: leaf, ...denied, goals },
    { what: "`agent_status`", agent: "agent-0", ...FIND, goals },
    { what: "allowed `tasks_create`", agent: "agent-0", ...task, goals: { 1000: 5 } },
    {
      what: "`list_agents`",
      agent: "agent-0",
      tool: "list_agents",
      args: {},
      expected: /agent-999\b/,
      goals: { 1000: 20 },
    },
  ];
}

function check({ result }: Reply, { tool, expected }: Pick<Case, "tool" | "expected">): void {
  const text = result?.content?.[0]?.text ?? "";
  if (!expected.test(text) || Boolean(result?.isError) !== (tool === "spawn_agent"))
    throw new Error(`Unexpected answer to ${tool}: ${JSON.stringify(result)?.slice(0, 300)}`);
}

async function timeCase(side: "ours" | "theirs", dir: string, timed: Case): Promise<number> {
  const session = await open(side, dir, timed.agent);
  const times: number[] = [];
  try {
    for (let call = 0; call < WARM_UP[side] + TIMED; call++) {
      let reply: Reply = {};
      times.push(await elapsedMs(async () => (reply = await session.call(timed.tool, timed.args))));
      check(reply, timed);
    }
  } finally {
    await session.stop();
  }
  return median(times.slice(-TIMED));
}

/** The two take turns, and each gives its median session. */
async function timeBoth(dir: string, timed: Case): Promise<{ ours: number; theirs?: number }> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let turn = 0; turn < SESSIONS; turn++) {
    ours.push(await timeCase("ours", dir, timed));
    if (DUDUCLAW_BIN) theirs.push(await timeCase("theirs", dir, timed));
  }
  return { ours: median(ours), theirs: median(theirs) };
}

/** What the pipe and the SDK cost with none of Orgate's work. */
async function timePing(dir: string): Promise<number> {
  const session = await open("ours", dir, "agent-0");
  const times: number[] = [];
  for (let call = 0; call < WARM_UP.ours + TIMED; call++) times.push(await elapsedMs(() => session.ask("ping", {})));
  await session.stop();
  return median(times.slice(-TIMED));
}

async function timeStart(side: "ours" | "theirs", dir: string): Promise<{ ms: number; megabytes: number }> {
  const runs: { ms: number; megabytes: number }[] = [];
  for (let run = 0; run < 9; run++) {
    const start = performance.now();
    const session = await open(side, dir, "agent-0");
    check(await session.call(FIND.tool, FIND.args), FIND);
    runs.push({ ms: performance.now() - start, megabytes: session.peakMegabytes() });
    await session.stop();
  }
  return { ms: median(runs.map(({ ms }) => ms)), megabytes: median(runs.map(({ megabytes }) => megabytes)) };
}

for (const size of SIZES) {
  await withHome(size, "many-departments", async (dir) => {
    const at = `at ${size.toLocaleString("en")}`;
    for (const timed of casesFor(size).filter(({ goals }) => size in goals)) {
      const { ours, theirs } = await timeBoth(dir, timed);
      if (theirs) report(`${timed.what} ${at}`, { ours, theirs, against: "DuDuClaw", timesFaster: timed.goals[size]! });
      else console.log(`| ${timed.what} ${at} | ${round(ours)} ms |`);
    }
    if (size !== 1000) return;
    console.log(`| \`ping\` ${at} | ${round(await timePing(dir))} ms | | | |`);
    const { ms: ours, megabytes } = await timeStart("ours", dir);
    const theirs = DUDUCLAW_BIN && (await timeStart("theirs", dir)).ms;
    if (theirs) report(`Start to first answer ${at}`, { ours, theirs, against: "DuDuClaw", atMostTimes: 3 });
    else console.log(`| Start to first answer ${at} | ${round(ours)} ms |`);
    report(`Peak memory ${at}`, { ours: megabytes, theirs: 120, against: "Limit", unit: "MB", atMostTimes: 1 });
  });
}
