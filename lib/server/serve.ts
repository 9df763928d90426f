import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { recordEnds } from "@/lib/audit/losses";
import { tallyOf } from "@/lib/audit/traffic";
import { translator } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { errorReply, sendJson } from "@/lib/http/error-reply";
import { a2aEndpoints } from "./a2a";
import { createBridge } from "./answer";
import { authzenEndpoints } from "./authzen";
import { installBridge } from "./bridge";
import { builtDashboard } from "./dashboard";
import { startDispatcher } from "./dispatcher";
import type { Endpoint } from "./endpoint";
import { languageOf } from "./language";
import { mcpEndpoints } from "./mcp";
import { checkHostAndOrigin, pathOf } from "./protect";
import { repeat } from "./repeat";
import { watchHome } from "./watch-home";

/** How long a stop waits for the requests that are being answered. */
const GRACE_MS = 5000;

export type Listening = { http: Server; port: number; close: () => Promise<void> };

/** The dashboard and every endpoint, on one port. */
export async function serve(
  instance: Instance,
  host: string,
  port: number,
  startDashboard: () => Promise<Endpoint> = builtDashboard,
): Promise<Listening> {
  const answer = await createRouter(instance, host, startDashboard);
  let answering = 0;
  const server = createServer(async (request, response) => {
    answering++;
    await answer(request, response).catch((error: unknown) => sendError(request, response, error));
    answering--;
  });
  await once(server.listen(port, host), "listening");
  const stops = [
    watchHome(instance),
    startDispatcher(instance),
    keepTallyWarm(instance),
    repeat(10_000, () => recordEnds(instance.dir)),
  ];
  return {
    http: server,
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close();
      const deadline = Date.now() + GRACE_MS;
      const isBusy = (): boolean => answering > 0 && Date.now() < deadline;
      await Promise.all(stops.map((stop) => stop()));
      while (isBusy()) await sleep(10);
      server.closeAllConnections();
    },
  };
}

async function createRouter(
  instance: Instance,
  host: string,
  startDashboard: () => Promise<Endpoint>,
): Promise<Endpoint> {
  installBridge(createBridge(instance));
  const [dashboard] = await Promise.all([startDashboard(), instance.sessions()]);
  const direct = new Map(
    Object.entries({ ...authzenEndpoints(instance), ...mcpEndpoints(instance), ...a2aEndpoints(instance) }),
  );
  const ownNames = new Set(["localhost", host.toLowerCase(), instance.publicUrl?.hostname ?? "localhost"]);
  return async (request, response) => {
    checkHostAndOrigin(request, ownNames, instance.publicUrl);
    await (direct.get(pathOf(request)) ?? dashboard)(request, response);
  };
}

function sendError(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  const { status, body, headers } = errorReply(error, translator(languageOf({ get: (name) => request.headers[name] })));
  if (response.headersSent) response.destroy();
  else sendJson(response, status, body, headers);
}

/** So that no page or dry run has to wait while the audit logs are counted. */
function keepTallyWarm(instance: Instance): () => Promise<void> {
  return repeat(10_000, () => tallyOf(instance).read(() => {}));
}
