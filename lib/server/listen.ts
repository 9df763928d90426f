import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerOptions, type ServerResponse } from "node:http";
import type { ListenOptions } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { translator } from "@/lib/common/text";
import { errorReply, sendJson } from "@/lib/http/error-reply";
import type { Endpoint } from "./endpoint";
import { languageOf } from "./language";

/** How long a stop waits for the requests that are being answered. */
const GRACE_MS = 5000;

export type Listener = { http: Server; close(graceMs?: number): Promise<void> };

/** Serves an endpoint at an address, and answers for it when it throws. */
export async function listen(address: ListenOptions, answer: Endpoint, options: ServerOptions = {}): Promise<Listener> {
  let answering = 0;
  const http = createServer(options, async (request, response) => {
    answering++;
    await answer(request, response).catch((error: unknown) => sendError(request, response, error));
    answering--;
  });
  await once(http.listen(address), "listening");
  return {
    http,
    async close(graceMs = GRACE_MS) {
      http.close();
      const deadline = Date.now() + graceMs;
      const isBusy = (): boolean => answering > 0 && Date.now() < deadline;
      while (isBusy()) await sleep(10);
      http.closeAllConnections();
    },
  };
}

function sendError(request: IncomingMessage, response: ServerResponse, error: unknown): void {
  const { status, body, headers } = errorReply(error, translator(languageOf({ get: (name) => request.headers[name] })));
  if (response.headersSent) response.destroy();
  else sendJson(response, status, body, headers);
}
