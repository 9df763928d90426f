import { LIMITS } from "@/lib/common/limits";
import type { World } from "./decide";

const NONE = -1;

/** One state of the org, with the agents that count in it. */
export type Layout = Pick<World, "rules" | "org"> & { ids: readonly string[] };

/** Numbers for ids, shared by the states that are to be compared. */
export class Numbering {
  readonly ids: string[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(...layouts: Layout[]) {
    for (const { ids, org } of layouts) {
      for (const id of ids) this.#add(id);
      for (const id of org?.rows.keys() ?? []) this.#add(id);
    }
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

  constructor(
    { rules, org, ids }: Layout,
    readonly numbering: Numbering,
  ) {
    this.#size = numbering.ids.length;
    this.members = ids.map((id) => numbering.of(id));
    this.department = numbering.ids.map((id) => org?.departmentOf(id) ?? "");
    this.circle = new Int32Array(this.#size).fill(NONE);
    this.#manager = new Int32Array(this.#size).fill(NONE);
    this.#present = new Uint8Array(this.#size);

    const circles = new Map<string, number>();
    for (const member of this.members) {
      this.#present[member] = 1;
      const name = rules.policy === "open" ? "all" : rules.policy === "department" ? this.department[member]! : "";
      if (name && !circles.has(name)) circles.set(name, circles.size);
      this.circle[member] = circles.get(name) ?? NONE;
    }

    if (!org || (rules.policy !== "department" && rules.policy !== "hierarchy")) return;
    numbering.ids.forEach((id, agent) => (this.#manager[agent] = numbering.of(org.managerOf(id))));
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

  /** Visits each ordered pair that has a link, once. */
  eachLink(visit: (sender: number, target: number) => void): void {
    const lastVisitor = new Int32Array(this.#size).fill(NONE);
    for (const junior of this.members) {
      lastVisitor[junior] = junior;
      let senior = this.#manager[junior]!;
      for (let hops = 0; hops < LIMITS.hops && senior !== NONE && lastVisitor[senior] !== junior; hops++) {
        lastVisitor[senior] = junior;
        // In a loop each is above the other, and only one of the two reports the link.
        if (this.#present[senior] && !(senior < junior && this.#isAbove(junior, senior))) {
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
