import { chmodSync, existsSync, lstatSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { agentFolder } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { fileRefusals } from "@/lib/files/refusals";
import { writeText } from "@/lib/files/write-text";
import { editToml } from "@/lib/toml/edit";
import { isTable, parseToml, valueAt, type Table } from "@/lib/toml/parse";
import { editJson, parseJson, type JsonChange } from "./json";
import { settingsRefusals } from "./refusals";

const OWNER_ONLY = 0o600;

/**
 * One JSON or TOML file in an agent's folder, with changes waiting to be saved. Whatever is there may have been
 * put there by the agent, so it is never followed out of that folder and never trusted to have the right shape.
 */
export class SettingsFile {
  /** Relative to the home, or absolute for a file of the user's. */
  readonly file: string;
  readonly #text: string | null;
  readonly #values: Table;
  readonly #changes: JsonChange[] = [];

  constructor(
    private readonly dir: string,
    /** Null for a file of the user's, which may be a link to anywhere. */
    private readonly agent: string | null,
    private readonly name: string,
  ) {
    this.file = agent === null ? name : `${agentFolder(agent)}/${name}`;
    this.#requireInsideFolder();
    this.#text = readText(dir, this.file);
    this.#values = (name.endsWith(".toml") ? parseToml : parseJson)(this.file, this.#text ?? "");
  }

  /** As on disk, whatever has been set since. */
  get(...path: string[]): unknown {
    return valueAt(this.#values, path);
  }

  table(...path: string[]): Table {
    const value = this.get(...path) ?? Object.create(null);
    if (!isTable(value)) throw this.#wrongType(path, "table");
    return value;
  }

  list(...path: string[]): unknown[] {
    const value = this.get(...path) ?? [];
    if (!Array.isArray(value)) throw this.#wrongType(path, "array");
    return value;
  }

  /** Sets a value, or deletes it if undefined. */
  set(path: readonly string[], value: unknown): void {
    for (let depth = 1; depth < path.length; depth++) this.table(...path.slice(0, depth));
    if (serialize(this.get(...path)) === serialize(value)) return;
    this.#changes.push(value === undefined ? { op: "delete", path } : { op: "set", path, value });
  }

  /** Deletes the file if it says nothing but these, and has no comment. */
  deleteIfOnly(settings: readonly { path: string[]; value: unknown }[]): void {
    const isListed = (value: unknown, path: string[]): boolean =>
      isTable(value)
        ? Object.entries(value).every(([key, inner]) => isListed(inner, [...path, key]))
        : settings.some((setting) => serialize(setting.path) === serialize(path) && setting.value === value);
    if (this.#text === null || /#|\/[/*]/.test(this.#text) || !isListed(this.#values, [])) return;
    rmSync(join(this.dir, this.file));
  }

  /** Works out the new text, which may still be refused, and gives the step that writes it. */
  prepare({ secret = false } = {}): () => void {
    const edit = this.name.endsWith(".toml") ? editToml : editJson;
    const text = this.#changes.length > 0 ? edit(this.file, this.#text ?? "", this.#changes) : undefined;
    const untouched = (): boolean => {
      this.#requireInsideFolder();
      return readText(this.dir, this.file) === this.#text;
    };
    return () => {
      this.#requireInsideFolder();
      // Before the write, which keeps the file's mode, so that a token is never readable by others.
      if (secret && this.#text !== null) chmodSync(join(this.dir, this.file), OWNER_ONLY);
      if (text === undefined) return;
      const written = writeText(this.dir, this.file, text, { mode: OWNER_ONLY, onlyIf: untouched });
      if (!written) throw fileRefusals.file_busy({ file: this.file });
    };
  }

  #requireInsideFolder(): void {
    if (this.agent === null) return;
    const folder = join(this.dir, agentFolder(this.agent));
    let path = folder;
    for (const part of this.name.split("/")) {
      path = join(path, part);
      const stats = lstatSync(path, { throwIfNoEntry: false });
      if (stats?.isSymbolicLink() && !(existsSync(path) && realpathSync(path).startsWith(`${realpathSync(folder)}/`))) {
        throw settingsRefusals.link_leaves_folder({ file: this.file });
      }
      if (!stats || stats.isFile()) return;
    }
  }

  #wrongType(path: readonly string[], expected: "table" | "array"): Error {
    const word = expected === "table" && !this.name.endsWith(".toml") ? "object" : expected;
    return fileRefusals.file_value({ file: this.file, key: path.join("."), expected: word });
  }
}

/** A value where text belongs. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : (serialize(value) ?? "");
}

function serialize(value: unknown): string | undefined {
  return JSON.stringify(value, (_, inner: unknown) => (typeof inner === "bigint" ? String(inner) : inner));
}
