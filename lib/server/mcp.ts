import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Instance } from "@/lib/core/instance";
import { authorize, type Context } from "@/lib/core/operation";
import { createMcpServer } from "@/lib/mcp/server";
import { bearerAuthentication, readRequestJson } from "./direct";
import type { Endpoint, Endpoints } from "./endpoint";

/** Streamable HTTP with no sessions: each request proves its agent anew, so a revoked token stops at once. */
export function mcpEndpoints(instance: Instance): Endpoints {
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => createMcpServer(authInfo!.extra!.context as Context)),
  );
  const authenticate = bearerAuthentication(instance);
  const endpoint: Endpoint = async (request, response) => {
    const context: Context = { ...(await authenticate(request, response)), via: "mcp" };
    const { actor } = context;
    authorize({ roles: ["agent"] }, actor);
    const body = request.method === "POST" ? await readRequestJson(request) : undefined;
    const auth = { token: actor.id, clientId: actor.name, scopes: [], extra: { context } };
    await handle(Object.assign(request, { auth }), response, body);
  };
  return { "/mcp": endpoint };
}
