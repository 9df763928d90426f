import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { loadCedar } from "@/lib/cedar/engine";
import type { Instance } from "@/lib/core/instance";
import { authzenEndpoints } from "./authzen";
import type { DashboardSide, Endpoint } from "./endpoint";
import { listen } from "./listen";
import { mcpEndpoints } from "./mcp";
import { checkHostAndOrigin, pathOf } from "./protect";
import { serveRuns } from "./run-sockets";

export type Listening = { http: Server; port: number; close: () => Promise<void> };

/** Owns the port. It answers what agents wait on, and passes every other request to the dashboard's side. */
export async function serve(
  instance: Instance,
  host: string,
  port: number,
  startDashboard: () => Promise<DashboardSide>,
): Promise<Listening> {
  // The port comes first, so that a second server on it starts nothing. Early requests wait for the start.
  let open!: (router: Endpoint) => void;
  const opened = new Promise<Endpoint>((resolve) => (open = resolve));
  let route: Endpoint = async (request, response) => (await opened)(request, response);
  const listener = await listen({ host, port }, (request, response) => route(request, response));
  // Before the dispatcher, whose runs must find it.
  const stopServingRuns = await serveRuns(instance, async (...call) =>
    ((await starting).forward ?? (await starting).answer)(...call),
  );
  const starting: Promise<DashboardSide> = startDashboard();
  setImmediate(loadCedar);
  const dashboard = await starting.catch(async (error: unknown) => {
    await Promise.all([listener.close(0), stopServingRuns()]);
    throw error;
  });
  open((route = createRouter(instance, host, dashboard)));
  return {
    http: listener.http,
    port: (listener.http.address() as AddressInfo).port,
    close: () => listener.close().then(dashboard.stop).then(stopServingRuns),
  };
}

function createRouter(instance: Instance, host: string, dashboard: DashboardSide): Endpoint {
  const own = new Map(Object.entries({ ...authzenEndpoints(instance), ...mcpEndpoints(instance, dashboard.forward) }));
  const ownNames = new Set(["localhost", host.toLowerCase(), instance.publicUrl?.hostname ?? "localhost"]);
  return async (request, response) => {
    checkHostAndOrigin(request, ownNames, instance.publicUrl);
    await (own.get(pathOf(request)) ?? dashboard.answer)(request, response);
  };
}
