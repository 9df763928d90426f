import { isAbsolute } from "node:path";
import { orThrow, WatchedFile } from "@/lib/files/watched";
import { RUNTIMES, type AgentLocation } from "./runtimes";
import { SettingsFile } from "./settings-file";

/** A file of the user's names every connected agent, and doctor would otherwise parse it once for each. */
const userFiles = new Map<string, WatchedFile<SettingsFile>>();

/** The settings of one agent under one runtime, each file opened once. An absolute name is a file of the user's. */
export class SettingsFiles {
  readonly #opened = new Map<string, SettingsFile>();

  constructor(
    readonly location: AgentLocation,
    private readonly purpose: "read" | "change",
  ) {}

  /** The one with the MCP servers. */
  get main(): SettingsFile {
    return this.open(RUNTIMES[this.location.runtime].file);
  }

  open(name: string): SettingsFile {
    if (!this.#opened.has(name)) this.#opened.set(name, this.#read(name));
    return this.#opened.get(name)!;
  }

  /** Every file is checked before any is written, and the one with the agent's token goes last. */
  save(): void {
    const { main } = this;
    const others = [...this.#opened.values()].filter((file) => file !== main);
    for (const write of [...others.map((file) => file.prepare()), main.prepare({ secret: true })]) write();
  }

  #read(name: string): SettingsFile {
    if (!isAbsolute(name)) return new SettingsFile(this.location.dir, this.location.agent, name);
    const read = (): SettingsFile => new SettingsFile("/", null, name);
    if (this.purpose === "change") return read();
    if (!userFiles.has(name)) userFiles.set(name, new WatchedFile("/", name, read));
    return orThrow(userFiles.get(name)!.current());
  }
}
