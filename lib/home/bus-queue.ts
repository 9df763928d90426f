import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { storableText } from "@/lib/common/storable-text";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { systemCause } from "@/lib/files/system-error";
import { writeText } from "@/lib/files/write-text";
import { WORK_LIMITS } from "@/lib/policy/work";

const party = storableText.max(256).nullish();
const messageSchema = z.object({
  message_id: z.union([storableText.min(1).max(256), z.int().transform(String)], "expected a text or a whole number"),
  agent_id: party,
  payload: storableText.max(WORK_LIMITS.textCharacters),
  sender_agent: party,
  origin_agent: party,
  delegation_depth: z.int().nullish(),
});
export type BusMessage = z.output<typeof messageSchema>;

export type BusQueue = {
  messages: BusMessage[];
  /** The file's bytes without those messages. */
  rest: Buffer;
  /** Lines that are torn or malformed. They stay in the file, and are numbered as in `rest`. */
  faults: string[];
};

const utf8 = new TextDecoder("utf-8", { fatal: true });
const GLUED_STARTS_TRIED = 8;

// Lines are handled as latin1, one character a byte, so that those left in the file keep their exact bytes.
function parseLine(line: string): { type?: unknown } | undefined {
  try {
    return JSON.parse(utf8.decode(Buffer.from(line, "latin1"))) ?? {};
  } catch {
    return undefined;
  }
}

/** A writer that died in mid-line leaves no line end, so the next writer's whole line follows on the same one. */
function unglue(line: string): string[] {
  if (parseLine(line)) return [line];
  const starts = [...line.matchAll(/\{\s*"/g)].slice(-GLUED_STARTS_TRIED).map(({ index }) => index);
  const start = starts.find((index) => parseLine(line.slice(index))?.type === "agent_message");
  return start ? [`${line.slice(0, start)}\n`, line.slice(start)] : [line];
}

/** The messages at the positions in `staying` are left in `rest`. */
export function parseBusQueue(bytes: Buffer, staying: ReadonlySet<number> = new Set()): BusQueue {
  const [messages, remaining, faults]: [BusMessage[], string[], string[]] = [[], [], []];
  const lines = bytes.toString("latin1").split(/(?<=\n)/);
  for (const line of lines.flatMap(unglue)) {
    const row = parseLine(line);
    const message = row?.type === "agent_message" ? messageSchema.safeParse(row) : undefined;
    if (message?.success) {
      if (staying.has(messages.length)) remaining.push(line);
      messages.push(message.data);
      continue;
    }
    remaining.push(line);
    const issue = message?.error.issues[0];
    if (issue) faults.push(`line ${remaining.length}, ${issue.path.join(".")}: ${issue.message}`);
    else if (!row && line.trim()) faults.push(`line ${remaining.length}: not a whole line of JSON in UTF-8`);
  }
  return { messages, rest: Buffer.from(remaining.join(""), "latin1"), faults };
}

/** Changes whenever the file does; undefined if there is none. */
export function busStamp(dir: string): string | undefined {
  const stats = statSync(join(dir, FILES.busQueue), { throwIfNoEntry: false });
  return stats?.isFile() ? `${stats.ino}.${stats.size}.${stats.ctimeMs}` : undefined;
}

function readBytes(dir: string): Buffer {
  try {
    return busStamp(dir) ? readFileSync(join(dir, FILES.busQueue)) : Buffer.alloc(0);
  } catch (error) {
    throw fileRefusals.file_unreadable({ file: FILES.busQueue, cause: systemCause(error) });
  }
}

export function readBusQueue(dir: string): BusQueue {
  return parseBusQueue(readBytes(dir));
}

/**
 * Gives the messages to `store`, and only then drops them from the file, except those whose positions it returns.
 * After a crash, `store` gets them again.
 */
export function drainBusQueue(dir: string, store: (messages: BusMessage[]) => Promise<Set<number>>): Promise<BusQueue> {
  return withLock(dir, `${FILES.busQueue}.lock`, async () => {
    const [stamp, bytes] = [busStamp(dir), readBytes(dir)];
    const all = parseBusQueue(bytes);
    if (all.messages.length === 0) return all;
    const staying = await store(all.messages);
    const queue = staying.size === 0 ? all : parseBusQueue(bytes, staying);
    // A writer that takes no lock may have appended meanwhile; the next round then reads the file again.
    if (staying.size < all.messages.length)
      writeText(dir, FILES.busQueue, queue.rest, { onlyIf: () => busStamp(dir) === stamp });
    return queue;
  });
}
