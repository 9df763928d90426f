// `npm run bench soak`: the server's peak memory at 10,000 agents through MINUTES (ten) of mixed load.
import { setTimeout as sleep } from "node:timers/promises";
import { httpClient } from "@/tests/mcp/client";
import { apiClient, createToken, startServer, type Answer } from "@/tests/support/processes";
import { peakMegabytes, report, withHome } from "./measure";

const MINUTES = Number(process.env.MINUTES ?? 10);
const [PAUSE_MS, SAVE_PAUSE_MS] = [20, 500];
const SIZE = 10_000;
const READS = [
  "/",
  "/employees",
  "/chart",
  "/api/agents",
  "/api/doctor",
  "/api/matrix",
  "/api/history",
  "/api/audit",
  "/api/work",
];

await withHome(SIZE, "balanced", async (dir) => {
  const server = await startServer(dir);
  const admin = apiClient(server.url, createToken(dir, "admin"));
  const mcp = await httpClient(server.url, createToken(dir, "agent", "--agent", "agent-1"));
  const agent = (turn: number): string => `agent-${(turn * 7919) % SIZE}`;
  const entity = (turn: number): object => ({ type: "agent", id: agent(turn) });
  const succeeded = ({ status, body }: Answer): void => {
    if (status !== 200) throw new Error(JSON.stringify(body));
  };
  const loads: ((turn: number) => Promise<unknown>)[] = [
    (turn) => admin("GET", READS[turn % READS.length]!).then(succeeded),
    (turn) =>
      admin("PATCH", "/api/agents", { ids: [agent(turn)], department: `department-number-${turn % 400}` }).then(
        succeeded,
      ),
    (turn) =>
      admin("POST", "/access/v1/evaluation", {
        subject: entity(turn),
        action: { name: "delegate" },
        resource: entity(turn + 1),
      }).then(succeeded),
    (turn) =>
      turn % 2 ? mcp.call("list_agents") : mcp.call("send_to_agent", { agent_id: agent(turn), prompt: "Hello" }),
  ];
  try {
    const end = Date.now() + MINUTES * 60_000;
    const counts = await Promise.all(
      loads.map(async (load, index) => {
        let turn = 0;
        while (Date.now() < end) await load(turn++).then(() => sleep(index === 1 ? SAVE_PAUSE_MS : PAUSE_MS));
        return turn;
      }),
    );
    const what = `Peak memory in ${MINUTES} min (reads, saves, decisions, tool calls: ${counts.join(", ")})`;
    report(what, {
      ours: peakMegabytes(server.process.pid!) + peakMegabytes(server.dashboardPid()),
      theirs: 400,
      against: "Limit",
      unit: "MB",
      atMostTimes: 1,
    });
  } finally {
    await mcp.close();
    await server.stop();
  }
});
