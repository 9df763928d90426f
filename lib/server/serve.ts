import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { translator } from "@/lib/common/text";
import { tallyOf } from "@/lib/operations/audit/traffic";
import type { Runtime } from "@/lib/operations/runtime";
import { a2aEndpoints } from "./a2a";
import { ADDRESS_HEADER, createBridge } from "./answer";
import { apiRouteCheck } from "./api-routes";
import { authzenEndpoints } from "./authzen";
import { installBridge } from "./bridge";
import { startDispatcher } from "./dispatcher";
import type { Endpoint } from "./endpoint";
import { errorReply, sendJson } from "./error-reply";
import { languageOf } from "./language";
import { mcpEndpoints } from "./mcp";
import { checkHostAndOrigin, pathOf, setSecurityHeaders } from "./protect";
import { repeat } from "./repeat";
import { STATIC_PREFIX, staticFiles } from "./static-files";
import { watchHome } from "./watch-home";

// This file runs from dist/, beside the built pages.
const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** How long a stop waits for the requests that are being answered. */
const GRACE_MS = 5000;

type Listening = { port: number; close: () => Promise<void> };

/** The dashboard and every endpoint, on one port. */
export async function serve(runtime: Runtime, host: string, port: number): Promise<Listening> {
  const answer = await createRouter(runtime, host);
  let answering = 0;
  const server = createServer(async (request, response) => {
    answering++;
    await answer(request, response).catch((error: unknown) => sendError(request, response, error));
    answering--;
  });
  await once(server.listen(port, host), "listening");
  const stops = [watchHome(runtime), startDispatcher(runtime), keepTallyWarm(runtime)];
  return {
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

async function createRouter(runtime: Runtime, host: string): Promise<Endpoint> {
  installBridge(createBridge(runtime));
  const [dashboard] = await Promise.all([startNext(), runtime.sessions()]);
  const direct = new Map(
    Object.entries({ ...authzenEndpoints(runtime), ...mcpEndpoints(runtime), ...a2aEndpoints(runtime) }),
  );
  const [assets, checkApiRoute] = [staticFiles(ROOT), apiRouteCheck(ROOT)];
  const ownNames = new Set(["localhost", host.toLowerCase(), runtime.publicUrl?.hostname ?? "localhost"]);
  return async (request, response) => {
    checkHostAndOrigin(request, ownNames, runtime.publicUrl);
    const path = pathOf(request);
    if (`${path}/`.startsWith("/api/")) checkApiRoute(request.method!, path);
    await (direct.get(path) ?? (path.startsWith(`${STATIC_PREFIX}/`) ? assets : dashboard))(request, response);
  };
}

function sendError(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  const { status, body, headers } = errorReply(error, translator(languageOf({ get: (name) => request.headers[name] })));
  if (response.headersSent) response.destroy();
  else sendJson(response, status, body, headers);
}

/** So that no page or dry run has to wait while the audit logs are counted. */
function keepTallyWarm(runtime: Runtime): () => Promise<void> {
  return repeat(10_000, () => tallyOf(runtime).read(() => {}));
}

async function startNext(): Promise<Endpoint> {
  // React and Next pick their production builds when they load, so this comes before the import.
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ dir: ROOT, dev: false, quiet: true });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    setSecurityHeaders(request, response);
    request.headers[ADDRESS_HEADER] = request.socket.remoteAddress;
    // For the layout, which sends people back to where they were going after they sign in.
    request.headers["x-orgate-url"] = request.url;
    return handle(request, response);
  };
}
