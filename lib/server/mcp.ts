import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { translator } from "@/lib/common/text";
import { createMcpServer } from "@/lib/mcp/server";
import { actorForBearer } from "@/lib/operations/accounts/authenticate";
import { authorize, type Context } from "@/lib/operations/operation";
import type { Runtime } from "@/lib/operations/runtime";
import type { Endpoint, Endpoints } from "./endpoint";
import { readJson } from "./read-body";

/** Streamable HTTP with no sessions: each request proves its agent anew, so a revoked token stops at once. */
export function mcpEndpoints(runtime: Runtime): Endpoints {
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => createMcpServer(authInfo!.extra!.context as Context)),
  );
  const endpoint: Endpoint = async (request, response) => {
    const actor = actorForBearer(runtime, request.headers.authorization ?? "");
    if (actor.role === "nobody") response.setHeader("www-authenticate", "Bearer");
    authorize({ roles: ["agent"] }, actor);
    const body = request.method === "POST" ? await readJson(request, request.headers["content-length"]) : undefined;
    const context: Context = { runtime, actor, via: "mcp", t: translator("en") };
    const auth = { token: actor.id, clientId: actor.name, scopes: [], extra: { context } };
    await handle(Object.assign(request, { auth }), response, body);
  };
  return { "/mcp": endpoint };
}
