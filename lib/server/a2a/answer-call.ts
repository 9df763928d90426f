import { isLegacyJsonRpcMethod } from "@a2a-js/sdk/compat/v0_3";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import {
  JsonRpcTransportError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
} from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import { call, type Context, type Operation } from "@/lib/core/operation";
import { errorReply, type ErrorBody } from "@/lib/http/error-reply";
import type { WorkDetail } from "@/lib/operations/work/show-work";
import { requestHandler, type CallOperation } from "./handler";

/** The start of the range that JSON-RPC leaves to servers. A2A's own codes follow it. */
const SERVER_ERROR = -32000;
const INTERNAL_ERROR = -32603;
const ERRORS_BY_STATUS = new Map([
  [404, TaskNotFoundError],
  [409, TaskNotCancelableError],
  [422, RequestMalformedError],
]);

/** Answers one JSON-RPC call. The two versions share no method name, so the name tells which is spoken. */
export async function answerCall(
  { context, url }: { context: Context; url: string },
  body: Record<string, unknown>,
  statedVersion?: string,
): Promise<{ status: number; reply: unknown }> {
  let [status, wasRun] = [200, false];
  const run: CallOperation = (operation, input) => {
    wasRun = true;
    return call(operation as Operation<never, WorkDetail>, context, input).catch((error: unknown) => {
      const refused = errorReply(error);
      const ProtocolError = ERRORS_BY_STATUS.get(refused.status);
      if (ProtocolError) throw new ProtocolError(refused.body.error.message);
      // A2A has no code for "not allowed" or "try later", and leaves those to HTTP.
      status = refused.status;
      throw serverError(refused.body);
    });
  };
  const refuse = (error: unknown): { status: number; reply: unknown } => ({
    status,
    reply: { jsonrpc: "2.0", id: body.id ?? null, error: JsonRpcTransportHandler.mapToJSONRPCError(error) },
  });

  const isLegacy = isLegacyJsonRpcMethod(body.method);
  const handler = requestHandler(url, run, !isLegacy);
  try {
    // Only the major and minor numbers count.
    if (statedVersion) validateVersion(statedVersion.split(".", 2).join("."), await handler.getAgentCard());
  } catch (error) {
    return refuse(error);
  }
  const transport = new (isLegacy ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler)(handler);
  const reply = await transport.handle(body, new ServerCallContext());
  // The SDK decodes the parameters unchecked, and takes its own failure at that for the server's.
  if (!wasRun && (reply as { error?: { code: number } }).error?.code === INTERNAL_ERROR)
    return refuse(new RequestMalformedError("params holds a null or an object where A2A has another type."));
  return { status, reply };
}

function serverError({ error: { code, message, details } }: ErrorBody): Error {
  const { reason = code } = (details ?? {}) as { reason?: string };
  const error = { code: SERVER_ERROR, message: `${message} (${reason})` };
  return new JsonRpcTransportError({ jsonrpc: "2.0", id: null, error });
}
