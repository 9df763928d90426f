// How every page, reading route, command and reading tool grows from 1,000 to 10,000 agents, on each shape of org.
import { listPages, listRoutes } from "@/scripts/routes";
import { httpClient } from "@/tests/mcp/client";
import { SHAPES, type Shape } from "@/tests/support/org";
import { createToken, orgate, startServer } from "@/tests/support/processes";
import { peakMegabytes, race, report, round, withHome } from "./measure";

const QUERIES: Record<string, string> = {
  "/api/check": "from=agent-7&to=agent-900",
  "/api/matrix/names": "from=dept-1&to=dept-2",
  "/api/schedules/preview": "cron=0+9+*+*+*",
};
const COMMANDS = [
  "check agent-7 agent-900",
  "doctor --json",
  "org show",
  "org export",
  "org sync --dry-run",
  "audit verify",
  "dispatch --once",
];
const TOOLS = {
  list_agents: {},
  agent_status: { agent_id: "agent-7" },
  tasks_list: {},
  inbox_take: {},
  send_to_agent: { agent_id: "default", prompt: "Hello" },
};

const reads = (await listRoutes()).filter(({ method }) => method === "GET").map(({ path }) => path);
const paths = [...listPages(), ...reads];

function timeEverything(size: number, shape: Shape): Promise<Record<string, number>> {
  return withHome(size, shape, async (dir) => {
    const people = { admin: createToken(dir, "admin"), manager: createToken(dir, "manager", "--agent", "agent-0") };
    const server = await startServer(dir);
    const mcp = await httpClient(server.url, createToken(dir, "agent", "--agent", "agent-1"));
    try {
      const work: Record<string, () => unknown> = {};
      for (const [role, token] of Object.entries(people)) {
        for (const path of paths) {
          const url = `${server.url}${path.replace("{id}", "agent-0")}${path in QUERIES ? `?${QUERIES[path]}` : ""}`;
          const get = (): Promise<Response> => fetch(url, { headers: { authorization: `Bearer ${token}` } });
          if ((await get()).ok) work[`${path} as ${role}`] = async () => (await get()).arrayBuffer();
        }
      }
      for (const [tool, args] of Object.entries(TOOLS)) work[`MCP ${tool}`] = () => mcp.call(tool, args);
      const times = await race(3, work);
      const memory = peakMegabytes(server.process.pid!);
      await server.stop();
      const commands = Object.fromEntries(
        COMMANDS.map((line) => [`orgate ${line}`, () => orgate(dir, line.split(" "))]),
      );
      return { ...times, ...(await race(1, commands)), memory };
    } finally {
      await mcp.close();
      await server.stop();
    }
  });
}

const rows: { what: string; shape: Shape; small: number; large: number }[] = [];
for (const shape of (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SHAPES)) as Shape[]) {
  const [small, large] = [await timeEverything(1000, shape), await timeEverything(10_000, shape)];
  for (const what of Object.keys(small)) rows.push({ what, shape, small: small[what]!, large: large[what]! });
}

type Row = (typeof rows)[number];
/** The rows that rank highest, each thing once. */
function worst(among: Row[], rank: (row: Row) => number, count: number): Row[] {
  const ascending = among.toSorted((a, b) => rank(a) - rank(b));
  return [...new Map(ascending.map((row) => [row.what, row])).values()]
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, count);
}

const timed = rows.filter(({ what }) => what !== "memory");
console.log(`${new Set(timed.map(({ what }) => what)).size} things timed. Those that grow most, then the slowest:`);
const memory = worst(
  rows.filter((row) => !timed.includes(row)),
  ({ large }) => large,
  1,
);
for (const { what, shape, small, large } of [...worst(timed, (row) => row.large / row.small, 8), ...memory]) {
  const unit = what === "memory" ? "MB" : "ms";
  report(`${what}, 10,000 agents, ${shape}`, {
    ours: large,
    theirs: small,
    against: "at 1,000",
    unit,
    atMostTimes: 12,
  });
}
for (const { what, shape, large } of worst(timed, (row) => row.large, 14))
  console.log(`| ${what}, 10,000 agents, ${shape} | ${round(large)} ms |`);
