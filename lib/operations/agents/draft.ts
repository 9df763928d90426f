import { fieldValue } from "@/lib/changes/conflicts";
import type { Action, Notice, Proposal } from "@/lib/changes/proposal";
import { lazy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";
import { Refusal } from "@/lib/common/refusal";
import { quote } from "@/lib/common/text";
import type { Actor } from "@/lib/core/actor";
import { agentResolver, unresolvedName } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit, Folder } from "@/lib/policy/edits";
import { isNewAgentId, isReservedId } from "@/lib/policy/ids";
import { hyphenate } from "@/lib/policy/names";
import { managerId, PLACEMENT_FIELDS, UNPLACED, type Placement } from "@/lib/policy/org";
import { agentsVisibleTo } from "@/lib/visibility";
import { agentRefusals } from "./refusals";

/** As typed, except that `reports_to` is an id or "". */
export type AgentFields = Partial<Placement & { display_name: string }>;

/** Collects the edits that create and update agents. Forms, imports, teams and MCP all check their values here. */
export class Draft {
  readonly edits: Edit[] = [];
  readonly #notices = new Map<string, Notice>();
  // Compared in lower case, since some file systems would give two such ids one folder.
  readonly #takenIds = lazy(() => {
    const ids = [...this.snapshot.ids(), ...this.snapshot.ephemeralIds()];
    return new Set(ids.map((id) => id.toLowerCase()));
  });

  constructor(readonly snapshot: Snapshot) {
    snapshot.requireOrg();
  }

  /** The id of a manager typed as an id or a name; "" for the top. Someone hidden from the actor counts as missing. */
  manager(actor: Actor, typed: string): string {
    if (managerId(typed) === "") return "";
    const matches = agentResolver(this.snapshot)(typed).filter(agentsVisibleTo(actor, this.snapshot));
    if (matches.length === 1) return matches[0]!;
    const { code, text } = unresolvedName(typed, matches);
    throw new Refusal(code, 422, text, { name: typed, matches });
  }

  create(
    id: string,
    { display_name = id, reports_to = "", department = "" }: AgentFields,
    folder?: Partial<Folder>,
  ): void {
    if (isReservedId(id)) throw agentRefusals.reserved_id({ id });
    if (!isNewAgentId(id)) throw agentRefusals.invalid_id({ id });
    if (this.#takenIds().has(id)) throw agentRefusals.id_taken({ id });
    const row = { reports_to, department: this.department(department) };
    const after = { ...folder, display_name: checkDisplayName(display_name) };
    this.#takenIds().add(id);
    this.edits.push({ type: "row", id, before: null, after: row }, { type: "folder", id, before: null, after });
  }

  /** Changes the given fields and no others. Placing an agent that has no row gives it one. */
  update(id: string, { display_name, reports_to, department }: AgentFields): void {
    const org = this.snapshot.requireOrg();
    if (display_name !== undefined && display_name !== this.snapshot.agent(id)?.display_name) {
      this.#rename(id, checkDisplayName(display_name));
    }
    const wanted: Partial<Placement> = {};
    if (reports_to !== undefined && reports_to !== org.managerOf(id)) wanted.reports_to = reports_to;
    const isNew = (name?: string): name is string => name !== undefined && name !== org.departmentOf(id);
    const stored = isNew(department) ? this.department(department) : undefined;
    if (isNew(stored)) wanted.department = stored;
    const row = org.rows.get(id);
    if (!row && Object.keys(wanted).length > 0)
      this.edits.push({ type: "row", id, before: null, after: { ...UNPLACED, ...wanted } });
    for (const field of PLACEMENT_FIELDS) {
      const after = wanted[field];
      if (row && after !== undefined) this.edits.push({ type: "field", id, field, before: row[field], after });
    }
  }

  describe(id: string, typed: string): void {
    const [before, after] = [this.snapshot.descriptionOf(id), typed.trim()];
    if (typed === before || after === before) return;
    if ([...after].length > LIMITS.descriptionCharacters || hasControls(after))
      throw agentRefusals.invalid_description();
    this.edits.push({ type: "field", id, field: "description", before, after });
  }

  /** A department as it will be stored: one in use stays as it is, and a new one gets the form that DuDuClaw accepts. */
  department(typed: string): string {
    const org = this.snapshot.requireOrg();
    const inUse = [typed, typed.trim()].find((name) => org.hasDepartment(name));
    if (inUse) return inUse;
    const name = hyphenate(typed);
    if (Buffer.byteLength(name) > LIMITS.departmentBytes || hasControls(name)) throw agentRefusals.invalid_department();
    if (name !== typed.normalize("NFC").trim()) this.#notices.set(typed, hyphenated(typed, name));
    return name;
  }

  propose(action: Action): Proposal {
    return { action, edits: this.edits, notices: [...this.#notices.values()] };
  }

  #rename(id: string, display_name: string): void {
    const before = fieldValue(this.snapshot, { id, field: "display_name" });
    if (before !== undefined && before !== display_name)
      this.edits.push({ type: "field", id, field: "display_name", before, after: display_name });
    if (this.snapshot.profile(id).value === null)
      this.edits.push({ type: "folder", id, before: null, after: { display_name } });
  }
}

function checkDisplayName(typed: string): string {
  const name = typed.trim();
  if (isBlank(name) || [...name].length > LIMITS.displayNameCharacters || hasControls(name)) {
    throw agentRefusals.invalid_display_name();
  }
  return name;
}

function isBlank(text: string): boolean {
  return /^[\s\p{Default_Ignorable_Code_Point}]*$/u.test(text);
}

/** Line separators, half characters and direction overrides count too: each can make one name pass for another. */
function hasControls(text: string): boolean {
  return /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u.test(text);
}

function hyphenated(typed: string, name: string): Notice {
  return {
    code: "department_hyphenated",
    text: {
      en: `${quote(typed)} is saved as ${quote(name)}: a department has no spaces, slashes or leading dot.`,
      zh: `${quote(typed)} 會儲存為 ${quote(name)}：部門名稱不能有空白、斜線或開頭的句點。`,
    },
  };
}
