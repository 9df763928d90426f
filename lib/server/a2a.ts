import type { Instance } from "@/lib/core/instance";
import { authorize } from "@/lib/core/operation";
import { requireScope } from "@/lib/core/scope";
import { sendJson } from "@/lib/http/error-reply";
import { agentCard } from "./a2a/card";
import { bearerAuthentication, only, originOf, readRequestJson } from "./direct";
import type { Endpoints } from "./endpoint";

const PATH = "/a2a";

/** The Agent2Agent protocol, 1.0 and 0.3, over JSON-RPC. */
export function a2aEndpoints(instance: Instance): Endpoints {
  const authenticate = bearerAuthentication(instance);
  const card = only("GET", async (request, response) => {
    response.setHeader("vary", "A2A-Version");
    sendJson(response, 200, agentCard(originOf(instance, request) + PATH, request.headers["a2a-version"]?.toString()));
  });
  const calls = only("POST", async (request, response) => {
    const context = await authenticate(request, response);
    authorize({ roles: ["service", "agent"] }, context.actor);
    requireScope(context, "a2a");
    const body = await readRequestJson(request);
    // Most servers never get an A2A call, and so never load the SDK.
    const { answerCall } = await import("./a2a/answer-call");
    const channel = { context, url: originOf(instance, request) + PATH };
    const { status, reply } = await answerCall(channel, body, request.headers["a2a-version"]?.toString());
    sendJson(response, status, reply);
  });
  return { [PATH]: calls, "/.well-known/agent-card.json": card };
}
