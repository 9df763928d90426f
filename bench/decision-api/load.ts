import { once } from "node:events";
import { connect } from "node:net";

const CONNECTIONS = 16;
const DEADLINE_MS = 30_000;

export type Load = { port: number; requests: Buffer[]; count: number; expected: RegExp };

export function postRequest(path: string, token: string, body: object): Buffer {
  const text = JSON.stringify(body);
  const headers = `host: 127.0.0.1\r\nauthorization: Bearer ${token}\r\ncontent-type: application/json`;
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${headers}\r\ncontent-length: ${text.length}\r\n\r\n${text}`);
}

/** `ask` sends one request, and fails unless the reply is a 200 that matches `expected`. */
type Connection = { ask(request: Buffer | string, expected: RegExp): Promise<void>; close(): void };

/** A bare socket on loopback, because Node's own client is slower than the servers and would hide their difference. */
export async function openConnection(port: number): Promise<Connection> {
  const socket = connect({ port, host: "127.0.0.1", noDelay: true, timeout: DEADLINE_MS }).setEncoding("latin1");
  await once(socket, "connect");
  let reply = "";
  let waiting: { expected: RegExp; resolve(): void; reject(error: Error): void } | undefined;
  socket.on("error", (error) => waiting?.reject(error));
  socket.on("timeout", () => socket.destroy());
  socket.on("close", () => waiting?.reject(new Error("No answer came.")));
  socket.on("data", (chunk: string) => {
    const bodyAt = (reply += chunk).indexOf("\r\n\r\n") + 4;
    if (bodyAt < 4 || reply.length < bodyAt + Number(/content-length: (\d+)/i.exec(reply)?.[1])) return;
    if (reply.startsWith("HTTP/1.1 200") && waiting!.expected.test(reply)) waiting!.resolve();
    else waiting!.reject(new Error(`Expected ${waiting!.expected} in ${reply}`));
    reply = "";
  });
  return {
    ask: (request, expected) =>
      new Promise((resolve, reject) => {
        waiting = { expected, resolve, reject };
        socket.write(request);
      }),
    close: () => void socket.end(),
  };
}

/** Sends `count` requests over kept-alive connections, one at a time on each, and checks every reply. */
export async function sendLoad({ port, requests, count, expected }: Load): Promise<void> {
  let sent = 0;
  async function keepAsking(): Promise<void> {
    const { ask, close } = await openConnection(port);
    try {
      while (sent < count) await ask(requests[sent++ % requests.length]!, expected);
    } finally {
      close();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepAsking));
}
