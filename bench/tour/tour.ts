import { ROUTES } from "@/lib/server/api-routes";
import { httpClient } from "@/tests/mcp/client";
import { createToken, orgate, startServer, type Server } from "@/tests/support/processes";
import { peakMegabytes } from "../measure";
import { connect, decide, grant, PASSWORD, signIn } from "./access";
import { caller } from "./caller";
import { operate } from "./commands";
import { bringIn, changeAgents, changeRules, look, mend, request } from "./org";
import { REPORT, TOP, type Scene } from "./scene";
import { Stopwatch } from "./stopwatch";
import { assign, delegate } from "./work";

const ROUNDS = 5;
const PARTS = [
  look,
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
];
/** It works only on an empty home. */
const LEFT_OUT = "POST /api/sample";

export type Tour = { times: Map<string, number>; megabytes: number };

/** Uses every page, route, tool and command on a home, and throws if a route or a tool has no stop on the way. */
export async function tour(dir: string): Promise<Tour> {
  const watch = new Stopwatch();
  const command: Scene["command"] = async (name, ...args) => {
    const { status, stdout, stderr } = await watch.time(`orgate ${name}`, () =>
      orgate(dir, [...name.split(" "), ...args]),
    );
    if (status === 2) throw new Error(`orgate ${name}: ${stderr}`);
    return stdout;
  };
  const server = await watch.time("orgate serve", () => startServer(dir));
  const megabytes = await visit(server, watch, { dir, command }).finally(server.stop);
  await operate({ dir, command });
  return { times: watch.medians(), megabytes };
}

async function visit(
  server: Server,
  watch: Stopwatch,
  { dir, command }: Pick<Scene, "dir" | "command">,
): Promise<number> {
  const holding = (role: string, ...more: string[]) => caller(watch, server.url, role, createToken(dir, role, ...more));
  const people = {
    admin: holding("admin"),
    manager: holding("manager", "--agent", TOP),
    service: holding("service", "--scope", "decide", "webhook", "a2a"),
    browser: caller(watch, server.url, "browser"),
  };
  const token = new URL(server.setupUrl!).searchParams.get("token");
  await people.browser("POST /api/setup", { token, email: "admin@example.com", password: PASSWORD });

  const [top, report] = await Promise.all(
    [TOP, REPORT].map((id) => httpClient(server.url, createToken(dir, "agent", "--agent", id))),
  );
  const tool: Scene["tool"] = async (agent, name, args) => {
    const { ok, text, value } = await watch.time(`MCP ${name}`, () => (agent === TOP ? top : report)!.call(name, args));
    if (!ok) throw new Error(`${name}: ${text}`);
    return value;
  };
  try {
    for (let round = 0; round < ROUNDS; round++)
      for (const part of PARTS) await part({ ...people, dir, round, tool, command });
    const routes = ROUTES.map(({ method, path }) => `${method} ${path}`);
    const tools = (await top!.sdk.listTools()).tools.map(({ name }) => `MCP ${name}`);
    const visited = new Set([LEFT_OUT, ...[...watch.medians().keys()].map((what) => what.replace(/ as \w+$/, ""))]);
    const missed = [...routes, ...tools].filter((what) => !visited.has(what));
    if (missed.length > 0) throw new Error(`Add these to the tour: ${missed.join(", ")}`);
    return peakMegabytes(server.process.pid!);
  } finally {
    await Promise.all([top!.close(), report!.close()]);
  }
}
