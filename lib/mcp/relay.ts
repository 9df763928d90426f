import { request, type IncomingMessage } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import { shortName, type RunSocket } from "@/lib/files/sockets";
import { parseJson } from "@/lib/http/read-body";
import { messagesWithinLimits } from "./limit-messages";

type Message = {
  id?: unknown;
  method?: unknown;
  params?: { name?: unknown; requestId?: unknown; _meta?: Record<string, unknown> } | null;
  error?: { message?: string };
};

/** `orgate mcp` inside a run: each line of input is one request to the Orgate that started the run. */
export async function relayMcp({ socket, credential }: RunSocket): Promise<void> {
  const socketPath = shortName(socket).path;
  const underWay = new Map<unknown, AbortController>();
  for await (const line of messagesWithinLimits(process.stdin, process.stdout)) {
    const message = parseJson(line) as Message | null | undefined;
    if (typeof message?.method !== "string") continue;
    const { id, method, params } = message;
    // Over HTTP, a call is cancelled by hanging up.
    if (method === "notifications/cancelled") underWay.get(params?.requestId)?.abort();
    if (id === undefined) continue;
    const stop = new AbortController();
    underWay.set(id, stop);
    new Promise<IncomingMessage>((resolve, reject) => {
      const options = { socketPath, method: "POST", path: "/mcp", agent: false, signal: stop.signal };
      request({ ...options, headers: headersFor(message, credential) }, resolve)
        .on("error", reject)
        .end(line);
    })
      .then((reply) => passOn(reply, id))
      .catch(() => stop.signal.aborted || fail(id, "The Orgate that started this run did not answer."))
      .finally(() => underWay.delete(id));
  }
}

/** The newer protocol repeats parts of a message in its headers. */
function headersFor({ method, params }: Message, credential: string): Record<string, string> {
  const version = params?._meta?.["io.modelcontextprotocol/protocolVersion"];
  const repeated = version ? { "mcp-protocol-version": version, "mcp-method": method, "mcp-name": params?.name } : {};
  return {
    authorization: `Bearer ${credential}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    ...Object.fromEntries(Object.entries(repeated).filter(([, value]) => typeof value === "string")),
  };
}

async function passOn(reply: IncomingMessage, id: unknown): Promise<void> {
  if (reply.headers["content-type"]?.startsWith("text/event-stream")) {
    for await (const line of createInterface({ input: reply }))
      if (line.startsWith("data: {")) send(JSON.parse(line.slice("data: ".length)));
    if (!reply.complete) throw new Error("cut off");
    return;
  }
  const answer = JSON.parse(await text(reply)) as Message;
  // A refusal of the request itself bears no id.
  if (answer.id === id) send(answer);
  else fail(id, answer.error!.message!);
}

function fail(id: unknown, message: string): void {
  send({ jsonrpc: "2.0", id, error: { code: ProtocolErrorCode.InvalidRequest, message } });
}

function send(message: object): void {
  process.stdout.write(`${JSON.stringify(message)}\n`);
}
