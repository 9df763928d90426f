import { LIMITS } from "@/lib/common/limits";
import type { World } from "./decide";
import { departmentName, managerId } from "./org";
import type { Policy } from "./rules";

const NONE = -1;

/** One state of the org, with the agents that count in it. */
export type Layout = Pick<World, "rules" | "org"> & { ids: readonly string[] };

/** Numbers for ids, shared by the states that are to be compared. */
export class Numbering {
  readonly ids: string[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(...layouts: Layout[]) {
    // Most changes leave the list of ids as it is, and then it is the same array.
    for (const ids of new Set(layouts.map((layout) => layout.ids))) for (const id of ids) this.#add(id);
    for (const org of new Set(layouts.map((layout) => layout.org)))
      for (const id of org?.rows.keys() ?? []) this.#add(id);
  }

  of(id: string): number {
    return this.#numbers.get(id) ?? NONE;
  }

  #add(id: string): void {
    if (!this.#numbers.has(id)) this.#numbers.set(id, this.ids.push(id) - 1);
  }
}

/**
 * Every decision between agents at once, whatever their status, in a form that can be counted without asking n² times.
 * One agent reaches another if they share a *circle* (everyone under `open`, a department under `department`)
 * or have a *link* (a reporting line or a listed pair). Circles are counted in closed form, and links are few.
 * A property test holds this equal to `decide`.
 */
export class Reach {
  /** The numbers of the agents in this state. */
  readonly members: number[];
  /** By agent; "" for none. */
  readonly department: string[];
  /** By agent; negative for none. */
  readonly circle: Int32Array;
  readonly #present: Uint8Array;
  readonly #manager: Int32Array;
  readonly #listed = new Set<number>();
  readonly #size: number;
  readonly #policy: Policy | null;

  constructor(
    { rules, org, ids }: Layout,
    readonly numbering: Numbering,
  ) {
    this.#size = numbering.ids.length;
    this.members = ids.map((id) => numbering.of(id));
    this.department = numbering.ids.map(() => "");
    this.circle = new Int32Array(this.#size).fill(NONE);
    this.#manager = new Int32Array(this.#size).fill(NONE);
    this.#present = new Uint8Array(this.#size);
    this.#policy = rules.policy;
    const hasLinks = org !== null && (rules.policy === "department" || rules.policy === "hierarchy");
    org?.rows.forEach((row, id) => {
      const agent = numbering.of(id);
      this.department[agent] = departmentName(row.department);
      if (hasLinks) this.#manager[agent] = numbering.of(managerId(row.reports_to));
    });

    const circles = new Map<string, number>();
    for (const member of this.members) {
      this.#present[member] = 1;
      const name = this.#circleName(member);
      if (name) this.circle[member] = circles.get(name) ?? circles.set(name, circles.size).size - 1;
    }

    if (!hasLinks) return;
    const listed = [...rules.allow_one_way, ...rules.allow, ...rules.allow.map((pair) => pair.toReversed())];
    for (const [sender = NONE, target = NONE] of listed.map((pair) => pair.map((id) => numbering.of(id)))) {
      if (this.#present[sender] && this.#present[target]) this.#listed.add(sender * this.#size + target);
    }
  }

  allows(sender: number, target: number): boolean {
    return sender !== target && (this.sharesCircle(sender, target) || this.hasLink(sender, target));
  }

  sharesCircle(sender: number, target: number): boolean {
    return this.circle[sender] !== NONE && this.circle[sender] === this.circle[target];
  }

  hasLink(sender: number, target: number): boolean {
    if (!this.#present[sender] || !this.#present[target]) return false;
    return this.#inLine(sender, target) || this.#listed.has(sender * this.#size + target);
  }

  /** Marks the agents whose circle, managers or pairs differ in another state. Between two others, nothing does. */
  differences(other: Reach): Uint8Array {
    const marked = new Uint8Array(this.#size);
    for (let agent = 0; agent < this.#size; agent++) {
      let same = this.#present[agent] === other.#present[agent] && this.#circleName(agent) === other.#circleName(agent);
      for (let hops = 0, next = agent; same && hops < LIMITS.hops && next !== NONE; hops++) {
        same = this.#manager[next] === other.#manager[next];
        next = this.#manager[next]!;
      }
      if (!same) marked[agent] = 1;
    }
    for (const key of [...this.#listed, ...other.#listed]) {
      if (this.#listed.has(key) !== other.#listed.has(key)) marked[key % this.#size] = 1;
    }
    return marked;
  }

  /** Visits each ordered pair that has a link, once. With `involving`, it may skip those where neither is marked. */
  eachLink(visit: (sender: number, target: number) => void, involving?: Uint8Array): void {
    const lastVisitor = new Int32Array(this.#size).fill(NONE);
    for (const junior of this.members) {
      lastVisitor[junior] = junior;
      let senior = this.#manager[junior]!;
      for (let hops = 0; hops < LIMITS.hops && senior !== NONE && lastVisitor[senior] !== junior; hops++) {
        lastVisitor[senior] = junior;
        const wanted = this.#present[senior] && (!involving || involving[junior] || involving[senior]);
        // In a loop each is above the other, and only one of the two reports the link.
        if (wanted && !(senior < junior && this.#isAbove(junior, senior))) {
          visit(senior, junior);
          visit(junior, senior);
        }
        senior = this.#manager[senior]!;
      }
    }
    for (const key of this.#listed) {
      const [sender, target] = [Math.floor(key / this.#size), key % this.#size];
      if (!this.#inLine(sender, target)) visit(sender, target);
    }
  }

  #circleName(agent: number): string {
    return this.#policy === "open" ? "all" : this.#policy === "department" ? this.department[agent]! : "";
  }

  #inLine(first: number, second: number): boolean {
    return this.#isAbove(first, second) || this.#isAbove(second, first);
  }

  #isAbove(senior: number, junior: number): boolean {
    let next = this.#manager[junior]!;
    for (let hops = 1; hops < LIMITS.hops && next !== NONE && next !== senior; hops++) next = this.#manager[next]!;
    return next === senior;
  }
}

/** Two states, numbered alike so that they can be compared. */
export function compareReach(before: Layout, after: Layout): { before: Reach; after: Reach } {
  const numbering = new Numbering(before, after);
  return { before: new Reach(before, numbering), after: new Reach(after, numbering) };
}
