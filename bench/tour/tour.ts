import { ROUTES } from "@/lib/server/api-routes";
import { httpClient, stdioClient } from "@/tests/mcp/client";
import { createToken, orgate, startServer, type Server } from "@/tests/support/processes";
import { peakMegabytes } from "../measure";
import { connect, decide, grant, PASSWORD, signIn } from "./access";
import { caller, type Caller } from "./caller";
import { listCommands, operate } from "./commands";
import { bringIn, changeAgents, changeRules, mend, request, retire } from "./org";
import { read } from "./reads";
import { recover } from "./recover";
import { OTHER, REPORT, TOP, type Reader, type Scene } from "./scene";
import { Stopwatch } from "./stopwatch";
import { assign, delegate } from "./work";

const PARTS = [
  read,
  changeAgents,
  changeRules,
  request,
  bringIn,
  mend,
  signIn,
  connect,
  grant,
  decide,
  assign,
  delegate,
  recover,
  retire,
];
/** It works only on an empty home. */
const LEFT_OUT = "POST /api/sample";

export type Tour = { times: Map<string, number>; megabytes: number };

/** Uses every page, route, tool and command on a home, and throws if one of them has no stop on the way. */
export async function tour(dir: string, rounds = 5): Promise<Tour> {
  const watch = new Stopwatch();
  const command: Scene["command"] = async (name, ...args) => {
    const { status, stdout, stderr } = await watch.time(`orgate ${name}`, () =>
      orgate(dir, [...name.split(" "), ...args]),
    );
    if (status === 2) throw new Error(`orgate ${name}: ${stderr}`);
    return stdout;
  };
  const server = await watch.time("orgate serve", () => startServer(dir));
  const megabytes = await visit(server, watch, rounds, { dir, command }).finally(server.stop);
  await operate({ dir, command });
  const client = await watch.time("orgate mcp", () => stdioClient(dir, OTHER));
  await client.close();
  const input = JSON.stringify({ tool_name: "Bash", tool_input: { command: "ls" }, cwd: `${dir}/agents/${OTHER}` });
  const hook = await watch.time("orgate hook", () => orgate(dir, ["hook", "--agent", OTHER], { input }));
  if (hook.status !== 0) throw new Error(`orgate hook: ${hook.stderr}`);
  requireVisited(
    watch,
    listCommands(dir).map((name) => `orgate ${name}`),
  );
  return { times: watch.medians(), megabytes };
}

function requireVisited(watch: Stopwatch, stops: string[]): void {
  const visited = [LEFT_OUT, ...watch.medians().keys()].map((what) => what.replace(/( as | --| \(|\?).*/, ""));
  const missed = stops.filter((what) => !visited.includes(what));
  if (missed.length > 0) throw new Error(`Add these to the tour: ${missed.join(", ")}`);
}

async function visit(
  server: Server,
  watch: Stopwatch,
  rounds: number,
  { dir, command }: Pick<Scene, "dir" | "command">,
): Promise<number> {
  const holding = (role: string, ...more: string[]): Caller => {
    const name = more[0] === "--agent" ? `${role} ${more[1]}` : role;
    return caller(watch, server.url, name, createToken(dir, role, ...more));
  };
  const people = {
    admin: holding("admin"),
    manager: holding("manager", "--agent", TOP),
    service: holding("service", "--scope", "decide", "webhook", "a2a", "--reach", "*"),
    browser: caller(watch, server.url, "browser"),
  };
  const token = new URL(server.setupUrl!).searchParams.get("token");
  await people.browser("POST /api/setup", { token, email: "admin@example.com", password: PASSWORD });

  const agents = [TOP, REPORT, OTHER];
  const readers: Reader[] = [
    { role: "admin", agent: TOP, call: people.admin },
    { role: "auditor", agent: TOP, call: holding("auditor") },
    ...agents.map((agent): Reader => ({ role: "manager", agent, call: holding("manager", "--agent", agent) })),
  ];
  const clients = await Promise.all(
    agents.map((id) => httpClient(server.url, createToken(dir, "agent", "--agent", id))),
  );
  const tool: Scene["tool"] = async (agent, name, args) => {
    const client = clients[agents.indexOf(agent)]!;
    const { ok, text, value } = await watch.time(`MCP ${name} as ${agent}`, () =>
      client.call(name.split("?")[0]!, args),
    );
    if (!ok) throw new Error(`${name}: ${text}`);
    return value;
  };
  try {
    for (let round = 0; round < rounds; round++)
      for (const part of PARTS) await part({ ...people, readers, dir, round, tool, command });
    const routes = ROUTES.map(({ method, path }) => `${method} ${path}`);
    const tools = (await clients[0]!.sdk.listTools()).tools.map(({ name }) => `MCP ${name}`);
    requireVisited(watch, [...routes, ...tools]);
    return peakMegabytes(server.process.pid!) + peakMegabytes(server.dashboardPid());
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
}
