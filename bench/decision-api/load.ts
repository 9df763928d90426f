import { connect } from "node:net";

const CONNECTIONS = 16;
const DEADLINE_MS = 30_000;

export type Load = { port: number; requests: Buffer[]; count: number; expected: string };

export function postRequest(path: string, token: string, body: object): Buffer {
  const text = JSON.stringify(body);
  const headers = `host: 127.0.0.1\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json`;
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${headers}\r\ncontent-length: ${text.length}\r\n\r\n${text}`);
}

/**
 * Sends `count` requests over kept-alive loopback connections, one at a time on each, and checks every reply.
 * It writes to bare sockets because Node's own client is slower than either server, and would hide their difference.
 */
export async function sendLoad({ port, requests, count, expected }: Load): Promise<void> {
  const signal = AbortSignal.timeout(DEADLINE_MS);
  let sent = 0;
  const keepAsking = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const socket = connect({ port, host: "127.0.0.1", noDelay: true, signal: AbortSignal.any([signal]) });
      const next = (): unknown => (sent < count ? socket.write(requests[sent++ % requests.length]!) : socket.end());
      let reply = "";
      socket.setEncoding("latin1").on("connect", next).on("error", reject).on("end", resolve);
      socket.on("data", (chunk: string) => {
        if (!(reply += chunk).endsWith("}}")) return;
        if (!reply.startsWith("HTTP/1.1 200") || !reply.includes(expected)) socket.destroy(new Error(reply));
        reply = "";
        next();
      });
    });
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking));
}
