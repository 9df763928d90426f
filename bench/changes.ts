import { parse } from "smol-toml";
import { read } from "@/tests/support/home";
import { SHAPES, type Shape } from "@/tests/support/org";
import { apiClient, createToken, startServer, type Api } from "@/tests/support/processes";
import { elapsedMs, median, report, withHome } from "./measure";

const SIZE = 10_000;
const ROUNDS = 31;

type Request = [method: string, path: string, body: object];
const AGENT = "/api/agents/agent-2";
const DELEGATION = "/api/delegation";
const either = <Value>(round: number, even: Value, odd: Value): Value => (round % 2 ? odd : even);

const CHANGES: Record<string, (round: number) => Request> = {
  "Save a move": (round) => [
    "PATCH",
    AGENT,
    { reports_to: either(round, "agent-21", "agent-0"), department: `moved-${round}` },
  ],
  "Add an agent": (round) => ["POST", "/api/agents", { id: `hire-${round}`, reports_to: "agent-7" }],
  "Remove an agent": (round) => ["DELETE", `/api/agents/hire-${round}`, {}],
  "Save a pair": (round) => ["PUT", DELEGATION, { allow: [["agent-7", `agent-${9000 + round}`]] }],
  "Impact of a move": (round) => [
    "PATCH",
    `${AGENT}?dry_run=1`,
    { reports_to: "agent-41", department: `tried-${round}` },
  ],
  "Impact of a policy switch": (round) => [
    "PUT",
    `${DELEGATION}?dry_run=1`,
    { policy: either(round, "open", "hierarchy") },
  ],
};

async function timeRequest(admin: Api, [method, path, body]: Request): Promise<number> {
  const { revision } = method === "POST" ? {} : (await admin("GET", path.split("?")[0]!)).body;
  return elapsedMs(async () => {
    const reply = await admin(method, path, { ...body, revision });
    if (reply.status >= 300 || reply.body.change_id === null) throw new Error(JSON.stringify(reply.body));
  });
}

// Over HTTP against the built server, on every shape of org; the slowest shape is the one reported.
const worst = new Map<string, { shape: Shape; ours: number; theirs: number }>();
for (const shape of Object.keys(SHAPES) as Shape[]) {
  await withHome(SIZE, shape, async (dir) => {
    const server = await startServer(dir);
    try {
      const admin = apiClient(server.url, createToken(dir, "admin"));
      const text = read(dir, "org.toml");
      for (const [name, request] of Object.entries(CHANGES)) {
        const [ours, parses]: [number[], number[]] = [[], []];
        for (let round = 0; round < ROUNDS; round++) {
          ours.push(await timeRequest(admin, request(round)));
          parses.push(await elapsedMs(() => parse(text)));
        }
        const [result, earlier] = [{ shape, ours: median(ours), theirs: median(parses) }, worst.get(name)];
        if (process.env.VERBOSE) console.error(name, result);
        if (!earlier || result.ours / result.theirs > earlier.ours / earlier.theirs) worst.set(name, result);
      }
    } finally {
      await server.stop();
    }
  });
}
for (const [name, { shape, ours, theirs }] of worst) {
  report(`${name}, 10,000 agents (worst shape: ${shape})`, {
    ours,
    theirs,
    against: "parsing org.toml",
    atMostTimes: 8,
  });
}
