import { closeSync, constants, fstatSync, openSync, readSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isTable, type Table } from "@/lib/toml/parse";
import { pick } from "./runtime-files";
import { exists } from "./view";

const LONGEST_FILE = 256 * 1024;

/** What a refresh changes. */
const RENEWED = /^((access|refresh|id)_?token(expiresAt)?|expiresAt|expiry_date|last_refresh)$/i;

/**
 * Gives a run a copy of the user's sign-in, and returns a function that brings the two in step. A refresh token works
 * once, so a run's refresh must reach the user and the other runs. Nothing else that it writes there goes back.
 */
export function shareSignIn(userFile: string, runFile: string, keys?: readonly string[]): () => void {
  let shared: Table | undefined;
  return () => {
    const real = exists(userFile) ? realpathSync(userFile) : userFile;
    const whole = readTable(real);
    if (!whole) return;
    const users = keys ? pick(whole, keys) : whole;
    if (!isDeepStrictEqual(users, shared)) {
      replace(runFile, users);
      shared = users;
      return;
    }
    const renewed = withRenewals(users, readTable(runFile));
    if (isDeepStrictEqual(renewed, users)) return;
    replace(real, { ...whole, ...renewed });
    shared = renewed;
  };
}

function withRenewals(before: Table, after: unknown): Table {
  if (!isTable(after)) return before;
  const entries = Object.entries(before).map(([key, old]) => {
    if (isTable(old)) return [key, withRenewals(old, after[key])];
    const value = after[key];
    return [key, RENEWED.test(key) && value && typeof value !== "object" && typeof value === typeof old ? value : old];
  });
  return Object.fromEntries(entries);
}

/** The run may have put a link, a pipe or half a file there. */
function readTable(path: string): Table | undefined {
  let fd: number | undefined;
  try {
    fd = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const buffer = Buffer.alloc(Math.min(fstatSync(fd).size, LONGEST_FILE));
    const value: unknown = JSON.parse(buffer.toString("utf8", 0, readSync(fd, buffer)));
    return isTable(value) ? value : undefined;
  } catch {
    return undefined;
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** Unlike writeText, this never follows a link at the path. */
function replace(path: string, content: Table): void {
  const temporary = `${path}.${randomUUID()}`;
  writeFileSync(temporary, JSON.stringify(content), { flag: "wx", mode: 0o600 });
  renameSync(temporary, path);
}
