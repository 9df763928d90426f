// The decision API against a bare JSON echo, and the decision function against casbin.
// Usage: npx tsx bench/decision-api.ts [agents] [requests per round]
import { deepStrictEqual } from "node:assert";
import { fork } from "node:child_process";
import { once } from "node:events";
import { FILES } from "@/lib/files/paths";
import { Home } from "@/lib/home/home";
import { decide, type World } from "@/lib/policy/decide";
import type { Pair } from "@/lib/policy/rules";
import { write } from "@/tests/support/home";
import { generateOrg } from "@/tests/support/org";
import { createToken, startServer } from "@/tests/support/processes";
import { casbinFor } from "./decision-api/casbin";
import { postRequest, sendLoad } from "./decision-api/load";
import { race, report, round, withHome } from "./measure";

const [size = 1000, COUNT = 20_000] = process.argv.slice(2).map(Number);
const ROUNDS = 7;
const org = generateOrg(size);

/** Neighbours, strangers, managers and listed pairs, so that every rule has its turn. */
const questions = [
  ...org.pairs!,
  ...org.agents.flatMap(({ id, reports_to = id }, index): Pair[] => [
    [id, `agent-${(index + 1) % size}`],
    [id, `agent-${(index * 7919 + 13) % size}`],
    index % 2 ? [id, reports_to] : ["agent-0", id],
  ]),
];

async function againstCasbin(home: Home): Promise<void> {
  const enforce = await casbinFor(org);
  const answers = (world: () => World): boolean[] => questions.map(([from, to]) => decide(world(), from, to).allowed);
  const inMemory = home.snapshot().forLists();
  const contenders = {
    casbin: () => questions.map(([from, to]) => enforce(from, to)),
    inMemory: () => answers(() => inMemory),
    checkingFiles: () => answers(() => home.snapshot()),
  };
  deepStrictEqual(contenders.inMemory(), contenders.casbin());
  deepStrictEqual(contenders.checkingFiles(), contenders.casbin());

  const times = await race(ROUNDS * 3, contenders);
  const each = (ms: number): number => (ms * 1000) / questions.length;
  const yardstick = { theirs: each(times.casbin), against: "casbin", unit: "µs", timesFaster: 5 };
  report(`One decision in memory, ${size} agents`, { ours: each(times.inMemory), ...yardstick });
  console.log(`With its files checked for changes, a decision takes ${round(each(times.checkingFiles))} µs.`);
}

async function againstEcho(home: Home, under: string, count = COUNT): Promise<void> {
  const token = createToken(home.dir, "service");
  const requests = questions
    .filter(([from, to]) => decide(home.snapshot(), from, to).allowed)
    .map(([from, to]) =>
      postRequest("/access/v1/evaluation", token, {
        subject: { type: "agent", id: from },
        action: { name: "delegate" },
        resource: { type: "agent", id: to },
      }),
    );
  const echo = fork(new URL("decision-api/echo.mjs", import.meta.url), { execArgv: [] });
  const [[echoPort], server] = await Promise.all([once(echo, "message"), startServer(home.dir)]);
  try {
    const times = await race(ROUNDS, {
      echo: () => sendLoad({ port: echoPort, requests, count, expected: /"delegate"/ }),
      orgate: () => sendLoad({ port: Number(new URL(server.url).port), requests, count, expected: /"decision":true/ }),
    });
    const [ours, theirs] = [(times.orgate * 1000) / count, (times.echo * 1000) / count];
    const yardstick = { theirs, against: "JSON echo", unit: "µs", atMostTimes: 3 };
    report(`One allowed evaluation over HTTP, ${size} agents, ${under}`, { ours, ...yardstick });
    console.log(`That is ${round(1e6 / ours)} requests a second, against the echo's ${round(1e6 / theirs)}.`);
  } finally {
    echo.disconnect();
    await server.stop();
  }
}

await withHome(size, "balanced", async (dir) => {
  const home = new Home(dir);
  await againstCasbin(home);
  await againstEcho(home, "no policies");
  // The first is about nobody here, and the second is about everyone and reads the request.
  const forbid = (head: string, rest: string): string =>
    `forbid (${head}, action == Action::"delegate", resource) ${rest};\n`;
  write(dir, FILES.policies, forbid('principal in Department::"none"', ""));
  await againstEcho(home, "a forbid about others");
  write(dir, FILES.policies, forbid("principal", "when { context has secret }"));
  await againstEcho(home, "a forbid that reads the request", COUNT / 4);
});
