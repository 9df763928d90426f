import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { translator } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
import { authorize, type Context } from "@/lib/core/operation";
import { actorForRun } from "@/lib/gate/run-access";
import { changesOrg, createMcpServer } from "@/lib/mcp/server";
import { bearerAuthentication, readRequestJson, type Authenticate } from "./direct";
import type { Endpoint, Endpoints, Forward } from "./endpoint";

/**
 * Streamable HTTP with no sessions: each request proves its agent anew, so a revoked token stops at once.
 * A call that changes the org goes to `forward`, if there is one, since it takes as long as an admin's save.
 */
export function mcpEndpoints(instance: Instance, forward?: Forward): Endpoints {
  return { "/mcp": mcpEndpoint(bearerAuthentication(instance), forward) };
}

/** The same on a local socket, where a run's own credential is the only one that counts. */
export function runMcpEndpoint(instance: Instance, forward?: Forward): Endpoint {
  const t = translator("en");
  return mcpEndpoint(
    async ({ headers }) => ({ instance, actor: actorForRun(instance, headers.authorization), via: "mcp", t }),
    forward,
  );
}

function mcpEndpoint(authenticate: Authenticate, forward?: Forward): Endpoint {
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => createMcpServer(authInfo!.extra!.context as Context)),
  );
  return async (request, response) => {
    const context: Context = { ...(await authenticate(request, response)), via: "mcp" };
    const { actor } = context;
    authorize({ roles: ["agent"] }, actor);
    const body = request.method === "POST" ? await readRequestJson(request) : undefined;
    if (forward && changesOrg(body)) return forward(request, response, JSON.stringify(body));
    const auth = { token: actor.id, clientId: actor.name, scopes: [], extra: { context } };
    await handle(Object.assign(request, { auth }), response, body);
  };
}
