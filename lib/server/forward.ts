import { randomBytes } from "node:crypto";
import { Agent, request as send, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineRefusals } from "@/lib/common/refusal";
import type { Endpoint, Forward } from "./endpoint";

/** Where the dashboard's process listens. Other programs can reach that socket, so each request carries the secret. */
export type PrivateSocket = { path: string; secret: string };

const [SECRET_HEADER, CLIENT_HEADER] = ["x-orgate-secret", "x-orgate-client"];
/** These are about one connection, and end at the port. */
const NOT_PASSED_ON = ["connection", "keep-alive", "upgrade", "http2-settings", "te", "trailer", "expect"];

export const forwardRefusals = defineRefusals({
  dashboard_unavailable: () => ({
    status: 503,
    en: "Orgate's dashboard stopped and is starting again. If you were saving, look whether it was saved.",
    zh: "Orgate 的管理介面已停止，正在重新啟動。若你剛才正在儲存，請確認是否已經儲存。",
  }),
});

export function newPrivateSocket(): PrivateSocket {
  const name = `orgate-${randomBytes(12).toString("hex")}`;
  // An abstract socket has no file that could be left behind, or be cleaned away while in use.
  const path = process.platform === "linux" ? `\0${name}` : join(tmpdir(), name);
  return { path, secret: randomBytes(24).toString("hex") };
}

/** Streams both ways. A client that leaves ends the request on the other side too. */
export function forwardTo({ path: socketPath, secret }: PrivateSocket): Forward {
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 16 });
  return (request, response, body) =>
    new Promise((resolve, reject) => {
      if (request.socket.destroyed) return resolve();
      const headers = passedOn(request.headers);
      Object.assign(headers, { [SECRET_HEADER]: secret, [CLIENT_HEADER]: request.socket.remoteAddress ?? "" });
      if (body !== undefined) {
        delete headers["transfer-encoding"];
        headers["content-length"] = String(Buffer.byteLength(body));
      }
      const onward = send({ agent, socketPath, method: request.method, path: request.url, headers });
      let reply: IncomingMessage | undefined;
      onward.on("error", () => reply || reject(forwardRefusals.dashboard_unavailable()));
      onward.on("response", (incoming) => {
        reply = incoming;
        // Node frames the reply anew, as this client's version of HTTP needs.
        const { "transfer-encoding": _framing, ...replyHeaders } = passedOn(reply.headers);
        response.writeHead(reply.statusCode!, replyHeaders);
        reply.on("error", () => response.destroy()).pipe(response);
      });
      response.on("close", () => {
        if (!reply?.complete || !onward.writableEnded) onward.destroy();
        // The rest of a refused upload is read and dropped, or its sender might never get to read the refusal.
        request.unpipe().resume();
        resolve();
      });
      if (body !== undefined) onward.end(body);
      else request.pipe(onward);
      // A refusal by the headers alone must not wait for a body.
      if (!request.complete) onward.flushHeaders();
    });
}

/** The receiving end. A request's socket gives the address of the client at the port. */
export function onlyForwarded({ secret }: PrivateSocket, endpoint: Endpoint): Endpoint {
  return async (request, response) => {
    const { headers, socket } = request;
    if (headers[SECRET_HEADER] !== secret) return void socket.destroy();
    delete headers[SECRET_HEADER];
    Object.defineProperty(socket, "remoteAddress", { value: headers[CLIENT_HEADER], configurable: true });
    await endpoint(request, response);
  };
}

function passedOn(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !NOT_PASSED_ON.includes(name)));
}
