import { createHash } from "node:crypto";
import { existsSync, fchmodSync, fstatSync, readSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "./lock";
import { FILES } from "./paths";

export const CHAIN_START = "0".repeat(64);
const ROTATE_ABOVE_BYTES = 16 * 1024 * 1024;
const NEWLINE = 0x0a;

export type ToolCallRow = {
  /** The caller. */
  agent_id: string;
  tool_name: string;
  params_summary: string;
  success: boolean;
  target?: string;
  reason?: string;
  policy?: string;
  path_kind?: string;
};

export type SecurityRow = {
  event_type: string;
  /** The agent that the event is about. */
  agent_id: string;
  severity: "info" | "warning" | "critical";
  details: Record<string, unknown>;
};

export function appendToolCall(dir: string, row: ToolCallRow, waitMs?: number): Promise<void> {
  return append(dir, FILES.toolCalls, [row], waitMs);
}

export function appendSecurityEvents(dir: string, rows: readonly SecurityRow[]): Promise<void> {
  return append(dir, FILES.securityAudit, rows);
}

export function hashLine(line: Uint8Array | string): string {
  return createHash("sha256").update(line).digest("hex");
}

/** DuDuClaw appends to the same chains, so this takes the same two locks in the same order. */
function append(dir: string, file: string, rows: readonly object[], waitMs?: number): Promise<void> {
  const chainRows = (fd: number): void => {
    const { size, mode } = fstatSync(fd);
    if (mode & 0o077) fchmodSync(fd, 0o600);
    const tail = readTail(fd, size);
    let hash = tail.hash;
    let text = tail.torn ? "\n" : "";
    for (const row of rows) {
      const line = JSON.stringify({ _prev_hash: hash, timestamp: new Date().toISOString(), ...row });
      if (rows.length > 1) hash = hashLine(line);
      text += `${line}\n`;
    }
    writeFileSync(fd, text);
  };
  const rotateAndAppend = (): Promise<void> => {
    if (file === FILES.toolCalls) rotateIfLarge(join(dir, file));
    return withLock(dir, file, chainRows, waitMs);
  };
  return withLock(dir, `${file}.lock`, rotateAndAppend, waitMs);
}

function rotateIfLarge(path: string): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= ROTATE_ABOVE_BYTES) return;
  const old = `${path}.old`;
  if (existsSync(old)) renameSync(old, `${path}.${new Date().toISOString().replaceAll(/[-:.]/g, "")}.old`);
  renameSync(path, old);
}

/** The hash of the last non-blank line, and whether a crash left the file without its final line end. */
function readTail(fd: number, size: number): { hash: string; torn: boolean } {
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
