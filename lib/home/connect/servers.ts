import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isTable, type Table } from "@/lib/toml/parse";
import { isSignatureOf, signAgent } from "../identity";
import { maskSecrets, unmaskSecrets } from "./inline-secrets";
import { orgateScript } from "./program";
import { RUNTIMES, type AgentLocation } from "./runtimes";
import { SettingsFile, textOf } from "./settings-file";

export const ORGATE_SERVER = "orgate";
export const AGENT_ID = "DUDUCLAW_AGENT_ID";
export const AGENT_TOKEN = "DUDUCLAW_AGENT_TOKEN";
/** What the dispatcher tells a run about itself, which its MCP server must hear too. */
const RUN_VARIABLES = ["ORGATE_DELEGATION_ID", "ORGATE_WORK_ID"];

/** `unsigned` means that it has no server to be signed for. */
export type Identity = "signed" | "unsigned" | "invalid";

/** An MCP server without its secrets: of the environment and the headers, only the names, and masks for the rest. */
export type Server = {
  name: string;
  /** Whether it carries the agent's identity, and so is set up by connecting. */
  managed: boolean;
  command: string;
  args: string[];
  url: string;
  env: string[];
  headers: string[];
};

/** A secret with no value keeps the one that it has. */
export type Secret = { name: string; value?: string };
/** With no list of secrets, the saved ones stay. */
export type ServerSettings = { command: string; args: string[]; env?: Secret[] } | { url: string; headers?: Secret[] };

type SecretPart = "env" | "headers";

/** The MCP servers of one agent under one runtime. */
export class Servers {
  readonly file: SettingsFile;
  readonly #keys: (typeof RUNTIMES)[AgentLocation["runtime"]];

  constructor(
    private readonly location: AgentLocation,
    file?: SettingsFile,
  ) {
    this.#keys = RUNTIMES[location.runtime];
    this.file = file ?? new SettingsFile(location.dir, location.agent, this.#keys.file);
  }

  list(): Server[] {
    return Object.keys(this.file.table(this.#keys.servers)).map((name) => {
      const server = this.#describe(name);
      const [command = "", ...args] = maskSecrets([server.command, ...server.args]);
      return { ...server, command, args, url: maskSecrets([server.url])[0]! };
    });
  }

  identity(key: Buffer | null): Identity {
    const managed = this.list().filter((server) => server.managed);
    const isValid = ({ name }: Server): boolean => {
      const env = this.#part(name, "env");
      return (
        key !== null &&
        env[AGENT_ID] === this.location.agent &&
        isSignatureOf(key, this.location.agent, textOf(env[AGENT_TOKEN]))
      );
    };
    return managed.length === 0 ? "unsigned" : managed.every(isValid) ? "signed" : "invalid";
  }

  /** Whether Orgate's server is there, and is this Orgate's for this home. */
  hasOrgate(): boolean {
    return isDeepStrictEqual(this.#describe(ORGATE_SERVER).args, this.#orgateArgs());
  }

  /** Gives the agent's own token to Orgate's and DuDuClaw's servers, and to no other. */
  sign(key: Buffer, { addOrgate }: { addOrgate: boolean }): void {
    const names = new Set(this.list().flatMap(({ name, managed }) => (managed ? name : [])));
    if (addOrgate) {
      names.add(ORGATE_SERVER);
      this.#addOrgate();
    }
    for (const name of names) {
      this.#set(name, ["env", AGENT_ID], this.location.agent);
      this.#set(name, ["env", AGENT_TOKEN], signAgent(key, this.location.agent));
    }
  }

  /**
   * Keys that Orgate has no field for, such as a timeout, stay as they are.
   * Gives the secrets that writing the file would delete, such as `env.API_KEY` or `url.password`.
   */
  save(name: string, settings: ServerSettings): string[] {
    const old = this.#describe(name);
    const isLocal = "command" in settings;
    const changesKind = isLocal === Boolean(old.url);
    const sent = isLocal ? [settings.command, ...settings.args] : [settings.url];
    // A hand-written entry may have both an address and a command, and then counts as remote.
    const field = old.url && !(isLocal && old.command) ? "url" : "args";
    const { words, lost } = unmaskSecrets(sent, field === "url" ? [old.url] : [old.command, ...old.args]);
    const deleted = lost.map((label) => `${field}.${label}`);

    if (isLocal) {
      if (changesKind && old.command) deleted.push("url");
      if (changesKind) deleted.push(...this.#namesIn(name, "headers"));
      this.#setCommand(name, words[0]!, words.slice(1));
      return [...deleted, ...this.#setSecrets(name, "env", settings.env)];
    }
    if (changesKind) {
      deleted.push(...this.#namesIn(name, "env"));
      for (const key of ["command", "args", "env"]) this.#set(name, [key], undefined);
      if (this.location.runtime === "claude") this.#set(name, ["type"], "http");
    }
    this.#set(name, [this.file.get(this.#keys.servers, name, "url") ? "url" : this.#keys.url], words[0]);
    return [...deleted, ...this.#setSecrets(name, "headers", settings.headers)];
  }

  remove(name: string): void {
    this.#set(name, [], undefined);
  }

  /** An unattended agent has nobody to approve its calls, so the server's tools are approved beforehand. */
  #addOrgate(): void {
    this.#setCommand(ORGATE_SERVER, process.execPath, this.#orgateArgs());
    if (this.location.runtime === "gemini") this.#set(ORGATE_SERVER, ["trust"], true);
    if (this.location.runtime !== "codex") return;
    this.#set(ORGATE_SERVER, ["default_tools_approval_mode"], "approve");
    // The other two pass their environment on. Codex passes only what is listed.
    const listed = this.file.list(this.#keys.servers, ORGATE_SERVER, "env_vars");
    this.#set(ORGATE_SERVER, ["env_vars"], [...new Set([...listed, ...RUN_VARIABLES])]);
  }

  #orgateArgs(): string[] {
    return [orgateScript(), "mcp", "--home", realpathSync(this.location.dir)];
  }

  #describe(name: string): Server {
    const entry = this.file.table(this.#keys.servers, name);
    const command = textOf(entry.command);
    const args = [entry.args ?? []].flat().map(textOf);
    const env = Object.keys(this.#part(name, "env"));
    const isGateway =
      args.includes("mcp-server") && [name, basename(command)].some((word) => word.startsWith("duduclaw"));
    return {
      name,
      managed: command !== "" && (name === ORGATE_SERVER || isGateway || env.includes(AGENT_ID)),
      command,
      args,
      url: textOf(entry.url ?? entry[this.#keys.url]),
      env,
      headers: Object.keys(this.#part(name, this.#keys.headers)),
    };
  }

  #setCommand(name: string, command: string, args: string[]): void {
    if (this.#describe(name).url) {
      for (const key of new Set(["type", "url", this.#keys.url, this.#keys.headers])) this.#set(name, [key], undefined);
    }
    this.#set(name, ["command"], command);
    this.#set(name, ["args"], args);
  }

  /** Gives those that it deletes. */
  #setSecrets(name: string, part: SecretPart, secrets?: Secret[]): string[] {
    if (!secrets) return [];
    const key = this.#keyOf(part);
    const listed = new Set(secrets.map((secret) => secret.name));
    const deleted = Object.keys(this.#part(name, key)).filter((old) => !listed.has(old));
    for (const old of deleted) this.#set(name, [key, old], undefined);
    for (const secret of secrets) if (secret.value !== undefined) this.#set(name, [key, secret.name], secret.value);
    return deleted.map((old) => `${part}.${old}`);
  }

  /** A hand-written part that is not a table goes by the part's own name. */
  #namesIn(name: string, part: SecretPart): string[] {
    const value = this.file.get(this.#keys.servers, name, this.#keyOf(part)) ?? Object.create(null);
    return isTable(value) ? Object.keys(value).map((key) => `${part}.${key}`) : [part];
  }

  #keyOf(part: SecretPart): string {
    return part === "env" ? part : this.#keys.headers;
  }

  #part(name: string, part: string): Table {
    const value = this.file.get(this.#keys.servers, name, part);
    return isTable(value) ? value : (Object.create(null) as Table);
  }

  #set(name: string, path: string[], value: unknown): void {
    this.file.set([this.#keys.servers, name, ...path], value);
  }
}
