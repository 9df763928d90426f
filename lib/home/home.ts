import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Derived } from "@/lib/common/derived";
import { AgentFolders } from "./agent-folders";
import { readConfigFile, type ConfigFile } from "./config-file";
import { readOrgFile, type OrgFile } from "./org-file";
import { FILES } from "./paths";
import { fileRefusals } from "./refusals";
import { Snapshot } from "./snapshot";
import { WatchedFile, type Reading } from "./watched";

const ORG_MISSING: Reading<OrgFile> = { problem: fileRefusals.org_missing() };

/** A home folder, always current: every use checks the files that it depends on, so there is nothing to restart. */
export class Home {
  readonly folders: AgentFolders;
  /** The text of the Cedar policies; empty when there is no file. */
  readonly policies: WatchedFile<string>;
  readonly #config: WatchedFile<ConfigFile>;
  readonly #org: WatchedFile<OrgFile>;
  readonly #snapshot = new Derived<Snapshot>();
  readonly #version = new Derived<string>();

  constructor(readonly dir: string) {
    this.folders = new AgentFolders(dir);
    this.policies = new WatchedFile(dir, FILES.policies, (text) => text ?? "");
    this.#config = new WatchedFile(dir, FILES.config, readConfigFile);
    this.#org = new WatchedFile(dir, FILES.org, readOrgFile);
  }

  snapshot(): Snapshot {
    const config = this.#config.current();
    let org = this.#org.current();
    if (org.value?.text === null && this.wasSeeded()) org = ORG_MISSING;
    return this.#snapshot.get([config, org], () => new Snapshot(config, org, this.folders, this.policies));
  }

  /** Whether this home has ever had an org.toml. */
  wasSeeded(): boolean {
    return existsSync(join(this.dir, FILES.seeded));
  }

  /** Changes whenever something that pages show about the org is seen to have changed. */
  version(): string {
    const snapshot = this.snapshot();
    return this.#version.get([snapshot, snapshot.ids(), this.folders.version, this.policies.current()], randomUUID);
  }
}
