import { lstatSync, readdirSync, statSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isRefusal, type Refusal } from "@/lib/common/refusal";
import { isAgentId } from "@/lib/policy/ids";
import { readText } from "./read-text";
import { fileRefusals } from "./refusals";
import { systemCause } from "./system-error";

/** A file's meaning, or why it has none. */
export type Reading<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Refusal };

export function attempt<Value>(read: () => Value): Reading<Value> {
  try {
    return { value: read() };
  } catch (error) {
    if (isRefusal(error)) return { problem: error };
    throw error;
  }
}

export function orThrow<Value>(reading: Reading<Value>): Value {
  if (reading.problem) throw reading.problem;
  return reading.value;
}

type Stamp = Pick<Stats, "ino" | "size" | "mtimeMs" | "ctimeMs">;
const ABSENT: Stamp = { ino: 0, size: 0, mtimeMs: 0, ctimeMs: 0 };

/** Null when it cannot be told, which makes the caller look again next time. */
function stampOf(path: string): Stamp | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? lstatSync(path, { throwIfNoEntry: false }) ?? ABSENT;
  } catch {
    return null;
  }
}

/** File times move in ticks, so a file written in this tick could change again and keep its stamp (git has the same rule). */
function isSettled({ ctimeMs }: Stamp): boolean {
  const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - ctimeMs) > tickMs;
}

let sharedLook: object | undefined;

/**
 * Until the promises that are ready now have run, each file is looked at once. No request can arrive meanwhile, so
 * each still sees every write that was made before it was sent. Only for code that writes none of these files.
 */
export function shareLooksAtFiles(): void {
  sharedLook = {};
  process.nextTick(() => (sharedLook = undefined));
}

/** Tells, for the price of one `stat`, whether a path may have changed since it was last asked. */
class ChangeDetector {
  #seen: Stamp | null = null;
  #look: object | undefined;

  constructor(readonly path: string) {}

  mayHaveChanged(): boolean {
    if (sharedLook && sharedLook === this.#look) return false;
    this.#look = sharedLook;
    const [seen, now] = [this.#seen, stampOf(this.path)];
    const same = seen && now && seen.ino === now.ino && seen.size === now.size;
    if (same && seen.mtimeMs === now.mtimeMs && seen.ctimeMs === now.ctimeMs) return false;
    this.#seen =
      now && isSettled(now) ? { ino: now.ino, size: now.size, mtimeMs: now.mtimeMs, ctimeMs: now.ctimeMs } : null;
    return true;
  }

  forget(): void {
    this.#seen = null;
    this.#look = undefined;
  }
}

/** A file's current meaning, read again only when the file changed. The same text gives the same object. */
export class WatchedFile<Value> {
  readonly #detector: ChangeDetector;
  #text: string | null | undefined;
  #reading!: Reading<Value>;

  constructor(
    readonly dir: string,
    readonly file: string,
    readonly interpret: (text: string | null) => Value,
  ) {
    this.#detector = new ChangeDetector(join(dir, file));
  }

  current(): Reading<Value> {
    if (!this.#detector.mayHaveChanged()) return this.#reading;
    const { value: text, problem } = attempt(() => readText(this.dir, this.file));
    if (problem) {
      // The cause may pass (too many open files, say) without the file changing.
      if (problem.code === "file_unreadable") this.#detector.forget();
      if (problem.message !== this.#reading?.problem?.message) this.#reading = { problem };
    } else if (text !== this.#text) this.#reading = attempt(() => this.interpret(text));
    this.#text = text;
    return this.#reading;
  }

  /** Has the file interpreted again, even if it is the same. */
  forget(): void {
    this.#detector.forget();
    this.#text = undefined;
  }
}

/** The names of the folders in a folder that could be agents' ids. */
export class WatchedFolders {
  readonly #detector: ChangeDetector;
  #names: ReadonlySet<string> = new Set();

  constructor(
    readonly dir: string,
    readonly folder: string,
  ) {
    this.#detector = new ChangeDetector(join(dir, folder));
  }

  current(): ReadonlySet<string> {
    if (!this.#detector.mayHaveChanged()) return this.#names;
    const names = this.#list();
    if (names.length !== this.#names.size || names.some((name) => !this.#names.has(name))) this.#names = new Set(names);
    return this.#names;
  }

  #list(): string[] {
    const { path } = this.#detector;
    const isFolder = (name: string): boolean => statSync(name, { throwIfNoEntry: false })?.isDirectory() ?? false;
    try {
      if (!isFolder(path)) return [];
      return readdirSync(path, { withFileTypes: true })
        .filter((entry) => entry.isDirectory() || (entry.isSymbolicLink() && isFolder(join(path, entry.name))))
        .map(({ name }) => name)
        .filter((name) => isAgentId(name) && !name.startsWith("_"));
    } catch (error) {
      this.#detector.forget();
      throw fileRefusals.file_unreadable({ file: this.folder, cause: systemCause(error) });
    }
  }
}
