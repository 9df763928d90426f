import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Instance } from "@/lib/core/instance";
import { authorize, type Context } from "@/lib/core/operation";
import { changesOrg, createMcpServer } from "@/lib/mcp/server";
import { bearerAuthentication, readRequestJson } from "./direct";
import type { Endpoint, Endpoints, Forward } from "./endpoint";

/**
 * Streamable HTTP with no sessions: each request proves its agent anew, so a revoked token stops at once.
 * A call that changes the org goes to `forward`, if there is one, since it takes as long as an admin's save.
 */
export function mcpEndpoints(instance: Instance, forward?: Forward): Endpoints {
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => createMcpServer(authInfo!.extra!.context as Context)),
  );
  const authenticate = bearerAuthentication(instance);
  const endpoint: Endpoint = async (request, response) => {
    const context: Context = { ...(await authenticate(request, response)), via: "mcp" };
    const { actor } = context;
    authorize({ roles: ["agent"] }, actor);
    const body = request.method === "POST" ? await readRequestJson(request) : undefined;
    if (forward && changesOrg(body)) return forward(request, response, JSON.stringify(body));
    const auth = { token: actor.id, clientId: actor.name, scopes: [], extra: { context } };
    await handle(Object.assign(request, { auth }), response, body);
  };
  return { "/mcp": endpoint };
}
