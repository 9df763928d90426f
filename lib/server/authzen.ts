import type { Instance } from "@/lib/core/instance";
import { authorize, call, type Operation } from "@/lib/core/operation";
import { shareLooksAtFiles } from "@/lib/files/watched";
import { errorReply, sendJson } from "@/lib/http/error-reply";
import { evaluateAccess, evaluateBatch } from "@/lib/operations/access/evaluate";
import { searchActions, searchResources, searchSubjects } from "@/lib/operations/access/search";
import { bearerAuthentication, only, originOf, readRequestJson } from "./direct";
import type { Endpoint, Endpoints } from "./endpoint";

const DISCOVERY = "/.well-known/authzen-configuration";
const CALLS: { path: string; listedAs: string; target: Operation }[] = [
  { path: "/access/v1/evaluation", listedAs: "access_evaluation_endpoint", target: evaluateAccess },
  { path: "/access/v1/evaluations", listedAs: "access_evaluations_endpoint", target: evaluateBatch },
  { path: "/access/v1/search/subject", listedAs: "search_subject_endpoint", target: searchSubjects },
  { path: "/access/v1/search/resource", listedAs: "search_resource_endpoint", target: searchResources },
  { path: "/access/v1/search/action", listedAs: "search_action_endpoint", target: searchActions },
];

/** The OpenID AuthZEN Authorization API 1.0. */
export function authzenEndpoints(instance: Instance): Endpoints {
  const calls = CALLS.map(({ path, target }) => [path, echoingId(only("POST", answering(instance, target)))]);
  return { ...Object.fromEntries(calls), [DISCOVERY]: echoingId(only("GET", describing(instance))) };
}

function answering(instance: Instance, target: Operation): Endpoint {
  const authenticate = bearerAuthentication(instance, shareLooksAtFiles);
  return async (request, response) => {
    try {
      const context = await authenticate(request, response);
      authorize(target, context.actor);
      sendJson(response, 200, await call(target, context, await readRequestJson(request)));
    } catch (error) {
      const { status, body } = errorReply(error);
      // The standard requires 400 for a malformed request.
      sendJson(response, status === 422 ? 400 : status, body);
    }
  };
}

function describing(instance: Instance): Endpoint {
  return async (request, response) => {
    const origin = originOf(instance, request);
    const endpoints = Object.fromEntries(CALLS.map(({ path, listedAs }) => [listedAs, origin + path]));
    sendJson(response, 200, { policy_decision_point: origin, ...endpoints });
  };
}

function echoingId(endpoint: Endpoint): Endpoint {
  return (request, response) => {
    const id = request.headers["x-request-id"];
    if (id !== undefined) response.setHeader("x-request-id", id);
    return endpoint(request, response);
  };
}
