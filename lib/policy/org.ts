import { groupBy, lazy } from "@/lib/common/collections";
import { LIMITS } from "@/lib/common/limits";

export type Placement = { reports_to: string; department: string };
/** An agent's entry in org.toml, as written. */
export type Row = Placement & { display_name?: string };
export type Rows = ReadonlyMap<string, Row>;

export const PLACEMENT_FIELDS = ["reports_to", "department"] as const;
export const UNPLACED: Placement = { reports_to: "", department: "" };

/** The id that a written `reports_to` names, or "" for the top. */
export function managerId(written: string): string {
  const id = written.trim();
  return id.length === 4 && id.toLowerCase() === "none" ? "" : id;
}

/** A written department is compared as it is, but one that is only white space is none. */
export function departmentName(written: string): string {
  return written.trim() ? written : "";
}

/** Reporting lines and departments. Immutable, and safe on any input: loops and missing managers included. */
export class Org {
  readonly #chains = new Map<string, readonly string[]>();
  readonly #reports = lazy(() => groupBy(this.rows.keys(), (id) => this.managerOf(id)));
  readonly #members = lazy(() => groupBy(this.rows.keys(), (id) => this.departmentOf(id)));
  readonly #departments = lazy(() => new Set(Array.from(this.rows.values(), (row) => departmentName(row.department))));
  readonly #shape = lazy(() => this.#measure());

  constructor(readonly rows: Rows) {}

  managerOf(id: string): string {
    return managerId(this.rows.get(id)?.reports_to ?? "");
  }

  departmentOf(id: string): string {
    return departmentName(this.rows.get(id)?.department ?? "");
  }

  reportsOf(id: string): readonly string[] {
    return this.#reports().get(id) ?? [];
  }

  membersOf(department: string): readonly string[] {
    return this.#members().get(department) ?? [];
  }

  hasDepartment(name: string): boolean {
    return name !== "" && this.#departments().has(name);
  }

  departments(): string[] {
    return [...this.#departments()].filter(Boolean);
  }

  /** The managers above an agent, nearest first, as far as authority reaches. */
  above(id: string): readonly string[] {
    let chain = this.#chains.get(id);
    if (!chain) this.#chains.set(id, (chain = this.#climb(id)));
    return chain;
  }

  isAbove(senior: string, junior: string): boolean {
    return this.above(junior).includes(senior);
  }

  /** Everyone who has this agent in `above`. */
  below(id: string): string[] {
    const found: string[] = [];
    let level = [id];
    for (let hops = 0; hops < LIMITS.hops && level.length > 0; hops++) {
      level = level.flatMap((manager) => this.reportsOf(manager)).filter((report) => report !== id);
      for (const report of level) found.push(report);
    }
    return found;
  }

  /** All the managers above an agent, however many, stopping at the top or at a loop. */
  walkUp(id: string): string[] {
    let next = id;
    return Array.from({ length: this.depthOf(id) }, () => (next = this.managerOf(next)));
  }

  /** The length of `walkUp(id)`, in constant time. */
  depthOf(id: string): number {
    return this.#shape().depths.get(id) ?? 0;
  }

  /** The agents that are more than `hops` from the top. */
  deeperThan(hops: number): string[] {
    const found: string[] = [];
    this.#shape().depths.forEach((depth, id) => depth > hops && found.push(id));
    return found;
  }

  /** Each loop once, its members in reporting order. */
  loops(): readonly string[][] {
    return this.#shape().loops;
  }

  #climb(id: string): string[] {
    const chain: string[] = [];
    for (let next = this.managerOf(id); next && next !== id && !chain.includes(next); next = this.managerOf(next)) {
      if (chain.push(next) === LIMITS.hops) break;
    }
    return chain;
  }

  #measure(): { depths: Map<string, number>; loops: string[][] } {
    const depths = new Map<string, number>([["", -1]]);
    const loops: string[][] = [];
    const trail: string[] = [];
    const WALKING = -2;
    for (const start of this.rows.keys()) {
      let id = start;
      let depth: number | undefined;
      for (; (depth = depths.get(id)) === undefined; id = this.managerOf(id)) {
        depths.set(id, WALKING);
        trail.push(id);
      }
      if (depth === WALKING) {
        const loop = trail.splice(trail.indexOf(id));
        loops.push(loop);
        depth = loop.length - 1;
        for (const member of loop) depths.set(member, depth);
      }
      while (trail.length > 0) depths.set(trail.pop()!, ++depth);
    }
    return { depths, loops };
  }
}
