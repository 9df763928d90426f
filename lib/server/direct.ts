import type { IncomingMessage, ServerResponse } from "node:http";
import { translator } from "@/lib/common/text";
import { actorForBearer } from "@/lib/operations/accounts/authenticate";
import type { Context } from "@/lib/operations/operation";
import { refusals } from "@/lib/operations/refusals";
import type { Runtime } from "@/lib/operations/runtime";
import type { Endpoint } from "./endpoint";
import { sendJson } from "./error-reply";

// What the endpoints for other programs share. They speak English, and take no cookie.

const english = translator("en");

export function only(method: "GET" | "POST", endpoint: Endpoint): Endpoint {
  return async (request, response) => {
    if (request.method === method) return endpoint(request, response);
    response.setHeader("allow", method);
    sendJson(response, 405, { error: { code: "method_not_allowed", message: `This address takes only ${method}.` } });
  };
}

/** The context of whoever holds the request's token. Throws if nobody does. */
export function bearerContext(runtime: Runtime, request: IncomingMessage, response: ServerResponse): Context {
  const actor = actorForBearer(runtime, request.headers.authorization ?? "");
  if (actor.role !== "nobody") return { runtime, actor, via: "api", t: english };
  response.setHeader("www-authenticate", "Bearer");
  throw refusals.unauthenticated();
}

/** The address by which the caller reached this server. The host has been checked already. */
export function originOf({ publicUrl }: Runtime, { headers: { host } }: IncomingMessage): string {
  return publicUrl?.origin ?? `http://${host}`;
}
