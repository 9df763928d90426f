import { hash } from "node:crypto";
import { readSync } from "node:fs";
import { FILES } from "@/lib/files/paths";

export const LOGS = [FILES.securityAudit, FILES.toolCalls] as const;
export type Log = (typeof LOGS)[number];

export const CHAIN_START = "0".repeat(64);
/** A longer line is counted and skipped. It is also how much is read at once, between two turns of the event loop. */
export const LONGEST_LINE = 256 * 1024;
/** As much of a file's start as tells it from any other. */
export const HEAD_BYTES = 16 * 1024;

const NEWLINE = 0x0a;
/** How Orgate begins a row. */
const OWN_START = /^\{"_prev_hash":"\w+","timestamp":"([^"]+)"/;

export function hashLine(line: Uint8Array | string): string {
  return hash("sha256", line);
}

/** NaN if the line shows none. One of Orgate's may be cut short, as at the end of a file's head. */
export function timeOfLine(line: string): number {
  try {
    return Date.parse((JSON.parse(line) as { timestamp: string }).timestamp);
  } catch {
    return Date.parse(OWN_START.exec(line)?.[1] ?? "");
  }
}

/** The first non-blank line. */
export function firstLineOf(bytes: Buffer): Buffer {
  const head = bytes.subarray(0, HEAD_BYTES);
  const start = Math.max(
    0,
    head.findIndex((byte) => byte > 0x20),
  );
  const end = head.indexOf(NEWLINE, start);
  return head.subarray(start, end < 0 ? head.length : end);
}

/** The number that stands for a log file, given how it starts. */
export function idOfLog(head: Buffer): number {
  return Number.parseInt(hashLine(firstLineOf(head)).slice(0, 12), 16);
}

export function headOf(fd: number): Buffer {
  const head = Buffer.allocUnsafe(HEAD_BYTES);
  return head.subarray(0, readSync(fd, head, 0, HEAD_BYTES, 0));
}

/** The hash of the last non-blank line before `size`, and whether a crash left the file without its final line end. */
export function readTail(fd: number, size: number): { hash: string; torn: boolean } {
  for (let length = Math.min(size, 4096); ; length = Math.min(size, length * 8)) {
    const tail = Buffer.allocUnsafe(length);
    readSync(fd, tail, 0, length, size - length);
    const torn = length > 0 && tail[length - 1] !== NEWLINE;
    const lastVisible = tail.findLastIndex((byte) => byte > 0x20);
    const start = lastVisible < 0 ? 0 : tail.lastIndexOf(NEWLINE, lastVisible) + 1;
    if (start === 0 && length < size) continue;
    if (lastVisible < 0) return { hash: CHAIN_START, torn };
    const lineEnd = tail.indexOf(NEWLINE, lastVisible);
    const end = lineEnd < 0 ? length : lineEnd;
    return { hash: hashLine(tail.subarray(start, tail[end - 1] === 0x0d ? end - 1 : end)), torn };
  }
}
