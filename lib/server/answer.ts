import { translator } from "@/lib/common/text";
import type { Role } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import { authorize, call, type Context, type Operation } from "@/lib/core/operation";
import { errorReply } from "@/lib/http/error-reply";
import { actorForBearer, actorForSession } from "@/lib/operations/accounts/authenticate";
import { findRoute, OPERATIONS, ROUTES } from "./api-routes";
import type { Routes } from "./api-types";
import type { OperationName } from "./api-types";
import type { Bridge } from "./bridge";
import { inputOf } from "./input";
import { languageOf } from "./language";

/** Set by the server on every request, over anything that the client sent. */
export const ADDRESS_HEADER = "x-orgate-address";

/** An agent's token is for MCP alone, where its capabilities, permissions and grant are checked on every call. */
export function rolesOverHttp({ roles }: Operation): readonly Role[] {
  return roles.includes("nobody") ? roles : roles.filter((role) => role !== "agent");
}

/** Translates between HTTP and operations. */
export function createBridge(instance: Instance): Bridge {
  async function contextOf(headers: Headers, signal: AbortSignal): Promise<Context> {
    const bearer = headers.get("authorization");
    // A proxy's own Basic credentials are not meant for Orgate.
    const usesToken = bearer !== null && !/^Basic /i.test(bearer);
    return {
      instance,
      actor: usesToken ? actorForBearer(instance, bearer) : await actorForSession(instance, headers),
      via: usesToken ? "api" : "dashboard",
      t: translator(languageOf(headers)),
      http: { headers, address: headers.get(ADDRESS_HEADER) ?? "", signal },
    };
  }

  const answer = (name: OperationName, request: Request, params: Record<string, string>): Promise<Response> =>
    orRefusal(request, async () => {
      const target = OPERATIONS[name];
      const context = await contextOf(request.headers, request.signal);
      // Before the body, so that a stranger cannot make the server read one.
      authorize({ roles: rolesOverHttp(target) }, context.actor);
      const result = await call(target, context, await inputOf(target, request, params));
      if (result instanceof Response) return result;
      return json(result, (result as { dry_run?: true }).dry_run ? 200 : (target.status ?? 200));
    });

  return {
    routes: Object.fromEntries(ROUTES.map(({ name, method, path }) => [name, `${method} ${path}`])) as Routes,
    handle: (request) =>
      orRefusal(request, async () => {
        const { name, params, allow } = findRoute(request.method, new URL(request.url).pathname);
        if (name) return answer(name, request, params);
        return new Response(null, { status: 204, headers: { allow: allow.toSorted().join(", ") } });
      }),
    ask: async (name, headers, input) =>
      (await call(OPERATIONS[name], await contextOf(headers, new AbortController().signal), input ?? {})) as never,
  };
}

function orRefusal(request: Request, respond: () => Promise<Response>): Promise<Response> {
  return respond().catch((error: unknown) => {
    const { status, body, headers } = errorReply(error, translator(languageOf(request.headers)));
    return json(body, status, headers);
  });
}

function json(body: unknown, status: number, headers?: object): Response {
  return Response.json(body, { status, headers: { "cache-control": "no-store", ...headers } });
}
