import { addTo, groupBy } from "@/lib/common/collections";
import { Org } from "./org";

/** `reports_to` is "" at the top, and null if the manager is hidden from the viewer. */
export type Member = { id: string; reports_to: string | null; registered: boolean };
export type Flag = "loop" | "orphan" | "unregistered" | "second_root" | "short_lived_manager";

/** A short-lived agent that has reports. It is not drawn, so they hang under `above`, the nearest one who is. */
export type Bridge = { id: string; above: string };

/** Stands above the roots, which makes them one more set of siblings. */
export const TOP = "";

/** The member at which a loop is best opened: the one that most others report to. */
export function headOfLoop(org: Org, loop: readonly string[]): string {
  return loop.reduce((best, id) => (org.reportsOf(id).length > org.reportsOf(best).length ? id : best));
}

export function bridgesIn(org: Org, shortLived: Iterable<string>, isDrawn: (id: string) => boolean): Bridge[] {
  return [...shortLived]
    .filter((id) => org.rows.has(id) && !isDrawn(id) && org.reportsOf(id).length > 0)
    .map((id) => ({ id, above: org.above(id).find(isDrawn) ?? TOP }));
}

/** Whether a flag marks something that doctor reports, and not just something unusual. */
export function isFault(flag: string): boolean {
  return flag !== "second_root" && flag !== "short_lived_manager";
}

/** Any org as trees that hold every member exactly once. A loop is opened at its head, and an orphan is a root. */
export class Forest {
  /** Every member of a loop has one, and so has each root but the main one. */
  readonly flags = new Map<string, Flag>();
  readonly #parents = new Map<string, string>();
  readonly #sizes = new Map<string, number>();
  #children!: Map<string, string[]>;

  constructor(members: readonly Member[], bridges: readonly Bridge[] = []) {
    const bridged = new Map(bridges.map(({ id, above }) => [id, above]));
    for (const { id, reports_to } of members) this.#parents.set(id, reports_to ?? TOP);
    for (const { id, reports_to, registered } of members) {
      if (reports_to && !this.has(reports_to)) {
        const above = bridged.get(reports_to);
        this.#parents.set(id, above && this.has(above) ? above : TOP);
        this.flags.set(id, above === undefined ? "orphan" : "short_lived_manager");
      } else if (!registered) this.flags.set(id, "unregistered");
    }
    let reached = this.#grow();
    // Only a loop can keep someone from being reached, and few orgs have one.
    if (reached.length < this.#parents.size) {
      this.#openLoops();
      reached = this.#grow();
    }
    for (const id of reached.reverse()) addTo(this.#sizes, this.parentOf(id), 1 + this.sizeOf(id));

    const roots = this.#children.get(TOP)?.sort((a, b) => this.sizeOf(b) - this.sizeOf(a)) ?? [];
    const atTop = new Set(
      members.filter(({ reports_to, registered }) => reports_to === "" && registered).map(({ id }) => id),
    );
    for (const id of roots.filter((root) => atTop.has(root)).slice(1)) this.flags.set(id, "second_root");
  }

  has(id: string): boolean {
    return this.#parents.has(id);
  }

  parentOf(id: string): string {
    return this.#parents.get(id) ?? TOP;
  }

  childrenOf(id: string): readonly string[] {
    return this.#children.get(id) ?? [];
  }

  /** How many are below a member, at any depth. */
  sizeOf(id: string): number {
    return this.#sizes.get(id) ?? 0;
  }

  /** Everyone below a member, level by level. */
  below(id: string): string[] {
    const found = [...this.childrenOf(id)];
    for (const member of found) for (const child of this.childrenOf(member)) found.push(child);
    return found;
  }

  #grow(): string[] {
    this.#children = groupBy(this.#parents.keys(), (id) => this.parentOf(id));
    return this.below(TOP);
  }

  #openLoops(): void {
    const org = new Org(new Map([...this.#parents].map(([id, reports_to]) => [id, { reports_to, department: "" }])));
    for (const loop of org.loops()) {
      this.#parents.set(headOfLoop(org, loop), TOP);
      for (const id of loop) this.flags.set(id, "loop");
    }
  }
}
