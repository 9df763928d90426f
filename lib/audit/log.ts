import { existsSync, fchmodSync, fstatSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@/lib/files/lock";
import { FILES } from "@/lib/files/paths";
import { errorCode } from "@/lib/files/system-error";
import { recordEnd } from "./ends";
import { hashLine, readTail, type Log } from "./lines";

const ROTATE_ABOVE_BYTES = 16 * 1024 * 1024;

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

/** DuDuClaw appends to the same chains, so this takes the same two locks in the same order. */
function append(dir: string, file: Log, rows: readonly object[], waitMs?: number): Promise<void> {
  const chainRows = (fd: number): void => {
    const { size, mode } = fstatSync(fd);
    if (mode & 0o077) fchmodSync(fd, 0o600);
    const tail = readTail(fd, size);
    let hash = tail.hash;
    let text = tail.torn ? "\n" : "";
    for (const row of rows) {
      const line = JSON.stringify({ _prev_hash: hash, timestamp: new Date().toISOString(), ...row });
      hash = hashLine(line);
      text += `${line}\n`;
    }
    writeFileSync(fd, text);
    try {
      recordEnd(dir, file, fd, { size: fstatSync(fd).size, hash, until: Date.now() });
    } catch (error) {
      // The rows are in the log, and the next append or the server records the end.
      if (!errorCode(error)) throw error;
    }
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
