import { realpathSync } from "node:fs";
import { basename } from "node:path";
import { isSignatureOf, signAgent } from "../identity";
import { isTable, type Table } from "../toml/parse";
import { orgateScript } from "./program";
import { RUNTIMES, type Seat } from "./runtimes";
import { SettingsFile, textOf } from "./settings-file";

export const ORGATE_SERVER = "orgate";
export const AGENT_ID = "DUDUCLAW_AGENT_ID";
export const AGENT_TOKEN = "DUDUCLAW_AGENT_TOKEN";
/** What the dispatcher tells a run about itself, which its MCP server must hear too. */
const RUN_VARIABLES = ["ORGATE_DELEGATION_ID", "ORGATE_WORK_ID"];

/** `unsigned` means that it has no server to be signed for. */
export type Identity = "signed" | "unsigned" | "invalid";

/** An MCP server without its secrets: of the environment and the headers, only the names. */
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
export type ServerSettings = { command: string; args: string[]; env: Secret[] } | { url: string; headers: Secret[] };

/** The MCP servers of one agent under one runtime. */
export class Servers {
  readonly file: SettingsFile;
  readonly #keys: (typeof RUNTIMES)[Seat["runtime"]];

  constructor(private readonly seat: Seat) {
    this.#keys = RUNTIMES[seat.runtime];
    this.file = new SettingsFile(seat.dir, seat.agent, this.#keys.file);
  }

  list(): Server[] {
    return Object.keys(this.file.table(this.#keys.servers)).map((name) => this.#describe(name));
  }

  identity(key: Buffer | null): Identity {
    const managed = this.list().filter((server) => server.managed);
    const isValid = ({ name }: Server): boolean => {
      const env = this.#part(name, "env");
      return (
        key !== null &&
        env[AGENT_ID] === this.seat.agent &&
        isSignatureOf(key, this.seat.agent, textOf(env[AGENT_TOKEN]))
      );
    };
    return managed.length === 0 ? "unsigned" : managed.every(isValid) ? "signed" : "invalid";
  }

  /** Gives the agent's own token to Orgate's and DuDuClaw's servers, and to no other. */
  sign(key: Buffer, { addOrgate }: { addOrgate: boolean }): void {
    const names = new Set(this.list().flatMap(({ name, managed }) => (managed ? name : [])));
    if (addOrgate) {
      names.add(ORGATE_SERVER);
      this.#addOrgate();
    }
    for (const name of names) {
      this.#set(name, ["env", AGENT_ID], this.seat.agent);
      this.#set(name, ["env", AGENT_TOKEN], signAgent(key, this.seat.agent));
    }
  }

  /** Keys that Orgate has no field for, such as a timeout, stay as they are. */
  save(name: string, settings: ServerSettings): void {
    if ("command" in settings) {
      this.#setCommand(name, settings.command, settings.args);
      this.#setSecrets(name, "env", settings.env);
      return;
    }
    const entry = this.file.table(this.#keys.servers, name);
    for (const key of ["command", "args", "env"]) this.#set(name, [key], undefined);
    if (this.seat.runtime === "claude" && !entry.url) this.#set(name, ["type"], "http");
    this.#set(name, [entry.url ? "url" : this.#keys.url], settings.url);
    this.#setSecrets(name, this.#keys.headers, settings.headers);
  }

  remove(name: string): void {
    this.#set(name, [], undefined);
  }

  /** An unattended agent has nobody to approve its calls, so the server's tools are approved beforehand. */
  #addOrgate(): void {
    this.#setCommand(ORGATE_SERVER, process.execPath, [orgateScript(), "mcp", "--home", realpathSync(this.seat.dir)]);
    if (this.seat.runtime === "gemini") this.#set(ORGATE_SERVER, ["trust"], true);
    if (this.seat.runtime !== "codex") return;
    this.#set(ORGATE_SERVER, ["default_tools_approval_mode"], "approve");
    // The other two pass their environment on. Codex passes only what is listed.
    const listed = this.file.list(this.#keys.servers, ORGATE_SERVER, "env_vars");
    this.#set(ORGATE_SERVER, ["env_vars"], [...new Set([...listed, ...RUN_VARIABLES])]);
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

  #setSecrets(name: string, part: string, secrets: Secret[]): void {
    const kept = new Set(secrets.map((secret) => secret.name));
    for (const old of Object.keys(this.#part(name, part))) if (!kept.has(old)) this.#set(name, [part, old], undefined);
    for (const secret of secrets) if (secret.value !== undefined) this.#set(name, [part, secret.name], secret.value);
  }

  #part(name: string, part: string): Table {
    const value = this.file.get(this.#keys.servers, name, part);
    return isTable(value) ? value : (Object.create(null) as Table);
  }

  #set(name: string, path: string[], value: unknown): void {
    this.file.set([this.#keys.servers, name, ...path], value);
  }
}
