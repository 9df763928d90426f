import type { ServerResponse } from "node:http";
import type { Refusal } from "@/lib/common/refusal";
import { translator, type Translate } from "@/lib/common/text";
import { asRefusal } from "@/lib/core/refusals";

export type ErrorBody = { error: { code: string; message: string; details?: unknown } };

const INTERNAL = {
  en: "Something went wrong in Orgate. The server's log has the details.",
  zh: "Orgate 發生錯誤，詳情請見伺服器的紀錄。",
};

export type ErrorReply = { status: number; body: ErrorBody; headers: Record<string, string> };

/** A refusal is worded for the asker. Anything else is a bug: it is logged, and the asker learns nothing of it. */
export function errorReply(error: unknown, t: Translate = translator("en")): ErrorReply {
  const refusal = asRefusal(error);
  if (!refusal) {
    console.error(error);
    return { status: 500, body: { error: { code: "internal", message: t(INTERNAL) } }, headers: {} };
  }
  const { status, code, text, details } = refusal;
  return { status, body: { error: { code, message: t(text), details } }, headers: headersOf(refusal) };
}

/** HTTP requires these two. */
function headersOf({ status, details }: Refusal): ErrorReply["headers"] {
  if (status === 401) return { "www-authenticate": "Bearer" };
  return status === 405 ? { allow: (details as { allow: string[] }).allow.join(", ") } : {};
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers?: object): void {
  const text = JSON.stringify(body);
  const length = Buffer.byteLength(text);
  response.writeHead(status, { "content-type": "application/json", "content-length": length, ...headers });
  response.end(text);
}
