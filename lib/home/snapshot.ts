import { forbidsOf } from "@/lib/cedar/hand-over-forbids";
import { lazy } from "@/lib/common/collections";
import { Derived } from "@/lib/common/derived";
import { agentFile } from "@/lib/files/paths";
import { orThrow, type Reading } from "@/lib/files/watched";
import type { Standing, World } from "@/lib/policy/decide";
import type { Forbids } from "@/lib/policy/forbids";
import { isAgentId } from "@/lib/policy/ids";
import type { Org, Placement, Row } from "@/lib/policy/org";
import { Rules, type Config } from "@/lib/policy/rules";
import type { Profile } from "./agent-file";
import { NO_PROFILE, type AgentFolders, type ProfileReading } from "./agent-folders";
import type { ConfigFile } from "./config-file";
import type { Descriptions } from "./descriptions-file";
import type { OrgFile } from "./org-file";
import { standingFor, worldOf, type OrgState } from "./org-state";
import { policiesIn, type Policies } from "./policies-file";
import { readPrepared } from "./prepared-policies";
import type { Seen } from "./seen";
import { causeOnReturn, imprintOf, type SuspensionCause } from "./suspension";

/** An agent as lists show it. `reports_to` is "" at the top. */
export type Agent = Placement & {
  id: string;
  name: string;
  display_name: string;
  role: string;
  /** "unreadable" when agent.toml is, and "suspended" while `suspensionOf` has a cause. */
  status: string;
  /** Whether org.toml has a row for it. */
  registered: boolean;
};

/**
 * The home at one moment: config.toml and org.toml as they were then, and the policies and agents' own files as they
 * are when asked. A decision therefore touches six files, however many agents there are.
 */
export class Snapshot implements World {
  readonly rules: Rules;
  readonly org: Org | null;
  readonly #ids = new Derived<readonly string[]>();
  readonly #main = new Derived<string | undefined>();
  readonly #agents = new Derived<ReadonlyMap<string, Agent>>();

  constructor(
    readonly configFile: Reading<ConfigFile>,
    readonly orgFile: Reading<OrgFile>,
    private readonly folders: AgentFolders,
    private readonly policiesFile: { current(): Reading<string> },
    private readonly descriptionsFile: { current(): Reading<Descriptions> },
    readonly seen: Seen,
  ) {
    this.rules = new Rules(configFile.value?.config ?? null);
    this.org = orgFile.value?.org ?? null;
  }

  /** Throws the reason if org.toml is unavailable. */
  requireOrg(): Org {
    return orThrow(this.orgFile).org;
  }

  /** Throws the reason if config.toml is unreadable. */
  requireConfig(): Config {
    return orThrow(this.configFile).config;
  }

  folderIds(): ReadonlySet<string> {
    return this.folders.listed.current();
  }

  hasFolder(id: string): boolean {
    return this.folderIds().has(id);
  }

  /** DuDuClaw's short-lived agents count in decisions, and stay out of lists, history and drift. */
  ephemeralIds(): ReadonlySet<string> {
    return this.folders.ephemeral.current();
  }

  /** Whether this is an agent that lists show. */
  has(id: string): boolean {
    return this.hasFolder(id) || (this.org?.rows.has(id) === true && !this.ephemeralIds().has(id));
  }

  profile(id: string): ProfileReading {
    if (this.org?.rows.has(id)) {
      // Trying the usual place first spares a decision from listing every folder.
      const reading = this.folders.fresh(id);
      return reading.value === null && this.ephemeralIds().has(id) ? this.folders.fresh(`.ephemeral/${id}`) : reading;
    }
    return isAgentId(id) && this.hasFolder(id) ? this.folders.fresh(id) : NO_PROFILE;
  }

  standingOf(id: string): Standing {
    return standingFor(this.#statusOf(id));
  }

  permissionsOf(id: string): Profile["permissions"] | undefined {
    return permissionsIn(this.profile(id));
  }

  policies(): Policies {
    return policiesIn(this.policiesFile.current(), "saved", () => readPrepared(this.folders.dir));
  }

  descriptions(): Reading<Descriptions> {
    return this.descriptionsFile.current();
  }

  /** Empty if it has none, or while they cannot be read. */
  descriptionOf(id: string): string {
    return this.descriptions().value?.get(id) ?? "";
  }

  forbids(): Forbids | null {
    const set = this.policies().forbidding();
    return set ? forbidsOf(set) : null;
  }

  /** Why an agent that disappeared by an outside edit cannot use what it held, if so. */
  suspensionOf(id: string): SuspensionCause | undefined {
    const suspension = this.seen.suspended.get(id);
    const lostRow = this.lostRow(id);
    if (!suspension && !lostRow) return undefined;
    if (!this.org) return "unreadable";
    if (!this.has(id)) return "gone";
    if (lostRow) return "no_row";
    const { value, problem } = this.profile(id);
    if (problem) return this.hasFolder(id) ? "unreadable" : "no_folder";
    return causeOnReturn(suspension!, imprintOf(this.org.rows.get(id), value));
  }

  /** The status that an agent would have with this row. A suspension ends if that puts it back as it was. */
  statusWithRow(id: string, row: Row): string {
    const { value, problem } = this.folders.fresh(id);
    const suspension = this.seen.suspended.get(id);
    if (suspension && (problem || causeOnReturn(suspension, imprintOf(row, value)))) return "suspended";
    return problem ? "unreadable" : (value?.status ?? "active");
  }

  /** DuDuClaw takes out the row of an agent that it marks as deleted, and that is no accident. */
  lostRow(id: string): boolean {
    return this.org?.rows.has(id) === false && this.seen.placed.has(id) && this.profile(id).value?.status !== "deleted";
  }

  /** Whether Orgate has seen this agent, and not seen it removed. */
  isExpected(id: string): boolean {
    const { placed, suspended, outlines } = this.seen;
    return placed.has(id) || suspended.has(id) || outlines.has(agentFile(id));
  }

  mainAgent(): string | undefined {
    this.folders.sweepUnlessJustDone();
    const folders = this.folderIds();
    return this.#main.get([folders, this.folders.version], () => {
      const mains = [...folders].filter((id) => this.folders.recent(id).value?.role === "main");
      return mains.length === 1 ? mains[0] : undefined;
    });
  }

  ids(): readonly string[] {
    const [folders, ephemeral] = [this.folderIds(), this.ephemeralIds()];
    return this.#ids.get([folders, ephemeral], () => {
      const registered = [...(this.org?.rows.keys() ?? [])].filter((id) => folders.has(id) || !ephemeral.has(id));
      return [...registered, ...[...folders].filter((id) => !this.org?.rows.has(id))];
    });
  }

  /** One agent, read fresh. */
  agent(id: string): Agent | undefined {
    return this.has(id) ? this.#describe(id, this.profile(id)) : undefined;
  }

  /** Every agent. Names and statuses may lag by under two seconds unless `fresh`. The same content gives the same map. */
  agents({ fresh = false } = {}): ReadonlyMap<string, Agent> {
    this.folders.sweepIfOlderThan(fresh ? 0 : undefined);
    const [ids, folders] = [this.ids(), this.folderIds()];
    return this.#agents.get([ids, this.folders.version], () => {
      const profile = (id: string): ProfileReading => {
        if (folders.has(id)) return this.folders.recent(id);
        return this.folders.outlineOf(id) ? this.folders.fresh(id) : NO_PROFILE;
      };
      return new Map(ids.map((id) => [id, this.#describe(id, profile(id))]));
    });
  }

  /** The whole org. Every agent's file is looked at once, unless `fresh` is off and it goes by `agents()`. */
  state({ fresh = true } = {}): OrgState {
    const [agents, folders] = [this.agents({ fresh }), this.folderIds()];
    return {
      rules: this.rules,
      org: this.org,
      ids: this.ids(),
      statusOf: (id) => agents.get(id)?.status ?? this.#statusOf(id),
      permissionsOf: (id) => permissionsIn(folders.has(id) ? this.folders.recent(id) : this.profile(id)),
      policies: this.policies(),
      mainAgent: lazy(() => this.mainAgent()),
    };
  }

  /** A world for deciding about whole lists: it goes by `agents()`, and so touches no file per decision. */
  forLists(): World {
    return worldOf(this.state({ fresh: false }));
  }

  #statusOf(id: string): string | undefined {
    return this.org?.rows.has(id) || this.hasFolder(id) ? this.#statusIn(id, this.profile(id)) : undefined;
  }

  #describe(id: string, reading: ProfileReading): Agent {
    const row = this.org?.rows.get(id);
    return {
      id,
      name: reading.value?.name || id,
      display_name: row?.display_name || reading.value?.display_name || id,
      reports_to: this.org?.managerOf(id) ?? "",
      department: this.org?.departmentOf(id) ?? "",
      role: reading.value?.role ?? "",
      status: this.#statusIn(id, reading),
      registered: row !== undefined,
    };
  }

  // An unreadable file is not "active", or a paused agent could wake itself by breaking it.
  #statusIn(id: string, { value, problem }: ProfileReading): string {
    if (this.suspensionOf(id)) return "suspended";
    return problem ? "unreadable" : (value?.status ?? "active");
  }
}

function permissionsIn({ value, problem }: ProfileReading): Profile["permissions"] | undefined {
  return problem ? undefined : (value?.permissions ?? {});
}
