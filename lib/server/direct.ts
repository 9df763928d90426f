import type { IncomingMessage, ServerResponse } from "node:http";
import { setImmediate as endOfTurn } from "node:timers/promises";
import { LIMITS } from "@/lib/common/limits";
import { translator } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { jsonObjectIn, readJson } from "@/lib/http/read-body";
import { httpRefusals } from "@/lib/http/refusals";
import { actorForBearer } from "@/lib/operations/accounts/authenticate";
import type { Endpoint } from "./endpoint";

// What the endpoints for other programs share. They speak English, and take no cookie.

const english = translator("en");

export function only(method: "GET" | "POST", endpoint: Endpoint): Endpoint {
  return async (request, response) => {
    if (request.method !== method) throw httpRefusals.method_not_allowed({ allow: [method] });
    return endpoint(request, response);
  };
}

export type Authenticate = (request: IncomingMessage, response: ServerResponse) => Promise<Context>;

/**
 * Gives the context of whoever holds a request's token, and throws if nobody does. Requests that arrive together
 * share one lookup. It is made after the last of them arrived, so a revoked token still fails from its next request.
 */
export function bearerAuthentication(instance: Instance, beforeLookup?: () => void): Authenticate {
  const waiting = new Map<string, Promise<Actor>>();
  async function lookUpSoon(authorization: string): Promise<Actor> {
    await endOfTurn();
    waiting.delete(authorization);
    beforeLookup?.();
    return actorForBearer(instance, authorization);
  }
  return async ({ headers: { authorization = "" } }, response) => {
    if (!waiting.has(authorization)) waiting.set(authorization, lookUpSoon(authorization));
    const actor = await waiting.get(authorization)!;
    if (actor.role !== "nobody") return { instance, actor, via: "api", t: english };
    response.setHeader("www-authenticate", "Bearer");
    throw refusals.unauthenticated();
  };
}

/** A small body has usually arrived whole by now, and taking it at once costs far less than iterating the stream. */
export async function readRequestJson(request: IncomingMessage): Promise<Record<string, unknown>> {
  if (request.complete && request.readableLength <= LIMITS.requestBytes)
    return jsonObjectIn(request.read() ?? Buffer.of());
  return readJson(request, request.headers["content-length"]);
}

/** The address by which the caller reached this server. The host has been checked already. */
export function originOf({ publicUrl }: Instance, { headers: { host } }: IncomingMessage): string {
  return publicUrl?.origin ?? `http://${host}`;
}
