import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Derived } from "@/lib/common/derived";
import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { WatchedFile, type Reading } from "@/lib/files/watched";
import { DEFAULT_TARGET } from "@/lib/policy/ids";
import { AgentFolders } from "./agent-folders";
import { readConfigFile, type ConfigFile } from "./config-file";
import { readDescriptionsFile, type Descriptions } from "./descriptions-file";
import { ExpectedFile } from "./expected-file";
import { expectedOrg } from "./expected-org";
import { expectedPolicies } from "./expected-policies";
import type { OrgFile } from "./org-file";
import { seenFileOf, type SeenFile } from "./seen";
import { settingsFileOf } from "./settings-file";
import { Snapshot } from "./snapshot";

const ORG_MISSING: Reading<OrgFile> = { problem: fileRefusals.org_missing() };

/** A home folder, always current: every use checks the files that it depends on, so there is nothing to restart. */
export class Home {
  readonly folders: AgentFolders;
  /** The text of the Cedar policies; empty when there is no file. */
  readonly policies: ExpectedFile<string>;
  readonly #descriptions: WatchedFile<Descriptions>;
  readonly #config: ExpectedFile<ConfigFile>;
  readonly #org: ExpectedFile<OrgFile>;
  readonly #seen: SeenFile;
  readonly #snapshot = new Derived<Snapshot>();
  readonly #version = new Derived<string>();

  constructor(readonly dir: string) {
    this.folders = new AgentFolders(dir);
    this.policies = new ExpectedFile(dir, FILES.policies, expectedPolicies);
    this.#descriptions = new WatchedFile(dir, FILES.descriptions, readDescriptionsFile);
    this.#config = new ExpectedFile(dir, FILES.config, readConfigFile);
    this.#seen = seenFileOf(dir);
    const hadRow = (id: string): boolean => this.#seen.recent().placed.has(id);
    this.#org = new ExpectedFile(dir, FILES.org, expectedOrg({ wasSeeded: () => this.wasSeeded(), hadRow }));
  }

  snapshot(): Snapshot {
    const seen = this.#seen.current();
    const config = this.#config.current();
    let org = this.#org.current();
    if (org.value?.text === null && this.wasSeeded()) org = ORG_MISSING;
    return this.#snapshot.get(
      [config, org, seen],
      () => new Snapshot(config, org, this.folders, this.policies, this.#descriptions, seen),
    );
  }

  /** Finding the main agent takes a look at every agent's file. Await this first, and others are answered meanwhile. */
  sweepIfNamesMain(input: unknown): Promise<void> | undefined {
    return namesMain(input) ? this.folders.sweepBeforeDecision() : undefined;
  }

  /** The files, other than agents' own, that must not vanish. */
  expectedFiles(): ExpectedFile<unknown>[] {
    return [this.#config, this.#org, this.policies, settingsFileOf(this.dir)];
  }

  /** Whether this home has ever had an org.toml. */
  wasSeeded(): boolean {
    return this.#seen.recent().outlines.has(FILES.org) || existsSync(join(this.dir, FILES.seeded));
  }

  /** Changes whenever something that pages show about the org is seen to have changed. */
  version(): string {
    const snapshot = this.snapshot();
    const others = [this.policies.current(), settingsFileOf(this.dir).current(), snapshot.descriptions()];
    return this.#version.get([snapshot, snapshot.ids(), this.folders.version, ...others], randomUUID);
  }
}

function namesMain(value: unknown): boolean {
  if (typeof value === "string") return value.trim() === DEFAULT_TARGET;
  return typeof value === "object" && value !== null && Object.values(value).some(namesMain);
}
