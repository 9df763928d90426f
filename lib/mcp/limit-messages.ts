import type { Writable } from "node:stream";
import { ProtocolErrorCode } from "@modelcontextprotocol/server";
import { LIMITS } from "@/lib/common/limits";
import { parseJson, requireShallow } from "@/lib/http/read-body";
import { httpRefusals } from "@/lib/http/refusals";

const NEWLINE = 0x0a;
/** Above a request's limit, so that a call which is only too long still gets an answer that bears its id. */
const LONGEST_MESSAGE = 8 * LIMITS.requestBytes;

/**
 * Passes on each line of `input`, and itself answers those that are too long or too deep.
 * The SDK would close the connection over the one, and run out of stack on the other.
 */
export async function* messagesWithinLimits(input: AsyncIterable<Buffer>, output: Writable): AsyncGenerator<Buffer> {
  for await (const line of linesOf(input)) {
    const message = line && (parseJson(line) as { id?: unknown } | null | undefined);
    try {
      if (!line) throw httpRefusals.request_too_large({ mebibytes: LIMITS.requestBytes / 2 ** 20 });
      requireShallow(message);
    } catch (refusal) {
      const id = ["string", "number"].includes(typeof message?.id) ? message!.id : undefined;
      const error = { code: ProtocolErrorCode.InvalidRequest, message: (refusal as Error).message };
      output.write(`${JSON.stringify({ jsonrpc: "2.0", id, error })}\n`);
      continue;
    }
    yield line;
  }
}

/** Each line with its end, or undefined for one that is too long to keep. */
async function* linesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer | undefined> {
  let [parts, length]: [Buffer[], number] = [[], 0];
  for await (let chunk of input) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, chunk.indexOf(NEWLINE) + 1 || chunk.length);
      chunk = chunk.subarray(part.length);
      if ((length += part.length) <= LONGEST_MESSAGE) parts.push(part);
      if (part.at(-1) !== NEWLINE) continue;
      yield length <= LONGEST_MESSAGE ? Buffer.concat(parts) : undefined;
      [parts, length] = [[], 0];
    }
  }
}
