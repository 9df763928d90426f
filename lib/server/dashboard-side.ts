import { recordEnds } from "@/lib/audit/losses";
import { tallyOf } from "@/lib/audit/traffic";
import { lazy } from "@/lib/common/collections";
import type { Instance } from "@/lib/core/instance";
import { a2aEndpoints } from "./a2a";
import { createBridge } from "./answer";
import { installBridge } from "./bridge";
import { startDispatcher } from "./dispatcher";
import type { DashboardSide, Endpoint } from "./endpoint";
import { pathOf } from "./protect";
import { repeat } from "./repeat";
import { watchHome } from "./watch-home";

/** Runs the dashboard's side in this process. */
export async function startDashboardSide(
  instance: Instance,
  startPages: () => Promise<Endpoint>,
): Promise<DashboardSide> {
  installBridge(createBridge(instance));
  const [pages] = await Promise.all([startPages(), instance.sessions()]);
  // Only the tools that change the org come here, and most servers never get one.
  const loadMcp = lazy(async () => (await import("./mcp")).mcpEndpoints(instance)["/mcp"]!);
  const loadRunMcp = lazy(async () => (await import("./mcp")).runMcpEndpoint(instance));
  // What came in on a run's socket has no address.
  const mcp: Endpoint = async (request, response) =>
    (await (request.socket.remoteAddress ? loadMcp : loadRunMcp)())(request, response);
  const direct = new Map(Object.entries({ ...a2aEndpoints(instance), "/mcp": mcp }));
  const stops = [
    watchHome(instance),
    startDispatcher(instance),
    keepTallyWarm(instance),
    repeat(10_000, () => recordEnds(instance.dir)),
  ];
  return {
    answer: async (request, response) => (direct.get(pathOf(request)) ?? pages)(request, response),
    stop: async () => void (await Promise.all(stops.map((stop) => stop()))),
  };
}

/** So that no page or dry run has to wait while the audit logs are counted. */
function keepTallyWarm(instance: Instance): () => Promise<void> {
  return repeat(10_000, () => tallyOf(instance).read(() => {}));
}
