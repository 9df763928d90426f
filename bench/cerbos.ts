// The decision API beside Cerbos's, on the same questions, with all of Orgate's counting and logging on.
// Usage: CERBOS_PEER=peer.mjs npx tsx bench/cerbos.ts [agents] [requests per round]
import { equal } from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Home } from "@/lib/home/home";
import { decide } from "@/lib/policy/decide";
import type { Pair } from "@/lib/policy/rules";
import { generateOrg } from "@/tests/support/org";
import { createToken, startServer } from "@/tests/support/processes";
import { postRequest, sendLoad } from "./decision-api/load";
import { race, report, withHome } from "./measure";

/** What the module at CERBOS_PEER exports. Cerbos keeps no org, so its questions carry each agent's place in it. */
type Peer = {
  /** With a policy equal to `department`. */
  startCerbos(port: number): Promise<{ stop(): void }>;
  cerbosEntities(org: {
    agents: { id: string; reportsTo: string; department: string }[];
    pairs: Pair[];
  }): (id: string) => object;
};

const [size = 1000, count = 8000] = process.argv.slice(2).map(Number);
const ROUNDS = 7;
/** The benchmark has a network of its own, so it is free. */
const CERBOS_PORT = 3592;

if (!process.env.CERBOS_PEER) {
  console.log("Skipped, since CERBOS_PEER is not set.");
  process.exit();
}
const peer = (await import(pathToFileURL(process.env.CERBOS_PEER).href)) as Peer;
const { agents, pairs = [] } = generateOrg(size);
const forCerbos = peer.cerbosEntities({
  agents: agents.map(({ id, reports_to = "", department = "" }) => ({ id, reportsTo: reports_to, department })),
  pairs,
});
const questions = agents.flatMap(({ id, reports_to = id }, index): Pair[] => [
  [id, `agent-${(index + 1) % size}`],
  [id, `agent-${(index * 7919 + 13) % size}`],
  index % 2 ? [id, reports_to] : ["agent-0", id],
]);

function loggedDenials(dir: string): number {
  return readdirSync(dir)
    .filter((name) => name.startsWith("security_audit.jsonl"))
    .reduce((sum, name) => sum + readFileSync(join(dir, name), "utf8").split('"delegation_denied"').length - 1, 0);
}

await withHome(size, "balanced", async (dir) => {
  const [token, world] = [createToken(dir, "service"), new Home(dir).snapshot().forLists()];
  const [cerbos, server] = await Promise.all([peer.startCerbos(CERBOS_PORT), startServer(dir)]);
  try {
    for (const [allowed, what, timesFaster] of [
      [true, "allowed", 4],
      [false, "denied", 3],
    ] as const) {
      const asked = [...pairs, ...questions].filter(([from, to]) => decide(world, from, to).allowed === allowed);
      const load = (port: number, entity: (id: string) => object): (() => Promise<void>) => {
        const requests = asked.map(([from, to]) =>
          postRequest("/access/v1/evaluation", token, {
            subject: entity(from),
            action: { name: "delegate" },
            resource: entity(to),
          }),
        );
        // Cerbos may put a space after the colon.
        return () => sendLoad({ port, requests, count, expected: new RegExp(`"decision": *${allowed}`) });
      };
      const times = await race(ROUNDS, {
        cerbos: load(CERBOS_PORT, forCerbos),
        orgate: load(Number(new URL(server.url).port), (id) => ({ type: "agent", id })),
      });
      const [ours, theirs] = [(times.orgate * 1000) / count, (times.cerbos * 1000) / count];
      report(`One ${what} evaluation, ${size} agents`, { ours, theirs, against: "Cerbos", unit: "µs", timesFaster });
    }
    equal(loggedDenials(dir), ROUNDS * count);
  } finally {
    cerbos.stop();
    await server.stop();
  }
});
