import type { ServerResponse } from "node:http";
import { translator, type Translate } from "@/lib/common/text";
import { asRefusal } from "@/lib/operations/refusals";

export type ErrorBody = { error: { code: string; message: string; details?: unknown } };

const INTERNAL = {
  en: "Something went wrong in Orgate. The server's log has the details.",
  zh: "Orgate 發生錯誤，詳情請見伺服器的紀錄。",
};

/** A refusal is worded for the asker. Anything else is a bug: it is logged, and the asker learns nothing of it. */
export function errorReply(error: unknown, t: Translate = translator("en")): { status: number; body: ErrorBody } {
  const refusal = asRefusal(error);
  if (!refusal) {
    console.error(error);
    return { status: 500, body: { error: { code: "internal", message: t(INTERNAL) } } };
  }
  const { status, code, text, details } = refusal;
  return { status, body: { error: { code, message: t(text), details } } };
}

export function sendJson(response: ServerResponse, status: number, body: unknown): void {
  const text = JSON.stringify(body);
  response.writeHead(status, { "content-type": "application/json", "content-length": Buffer.byteLength(text) });
  response.end(text);
}
