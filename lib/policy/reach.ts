import { LIMITS } from "@/lib/common/limits";
import { hasPermission, restrictionOn, type World } from "./decide";
import type { Forbids } from "./forbids";
import { departmentName, managerId } from "./org";
import type { Policy } from "./rules";

const NONE = -1;

/** One state of the org, with the agents that count in it. */
export type Layout = World & { ids: readonly string[] };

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
 * Every decision between agents at once, in a form that can be counted without asking n² times.
 * Two agents are related if they share a *circle* (everyone under `open`, a department under `department`) or have a
 * *link* (a reporting line or a listed pair). Circles are counted in closed form, and links are few. Status,
 * permissions and forbids sort agents into a few *kinds*, and the decision is asked once for each two kinds.
 * A property test holds this equal to `decide`.
 */
export class Reach {
  /** The numbers of the agents in this state. */
  readonly members: number[];
  /** By agent; "" for none. */
  readonly department: string[];
  /** By agent; negative for none. */
  readonly circle: Int32Array;
  /** By agent: its place in `kinds`. */
  readonly kind: Int32Array;
  readonly kinds: string[];
  readonly #world: World;
  /** By two kinds: 1 if the one is kept from the other, 0 if not, and negative until that is asked. */
  readonly #restricted: Int8Array;
  readonly #present: Uint8Array;
  readonly #manager: Int32Array;
  readonly #listed = new Set<number>();
  readonly #size: number;
  readonly #policy: Policy | null;

  constructor(
    layout: Layout,
    readonly numbering: Numbering,
  ) {
    const { rules, org, ids } = layout;
    this.#world = layout;
    this.#size = numbering.ids.length;
    this.members = ids.map((id) => numbering.of(id));
    this.department = numbering.ids.map(() => "");
    this.circle = new Int32Array(this.#size).fill(NONE);
    this.#manager = new Int32Array(this.#size).fill(NONE);
    this.#present = new Uint8Array(this.#size);
    this.kind = new Int32Array(this.#size).fill(NONE);
    this.#policy = org === null && layout.forbids()?.namesDepartments ? null : rules.policy;
    const hasLinks = org !== null && (rules.policy === "department" || rules.policy === "hierarchy");
    org?.rows.forEach((row, id) => {
      const agent = numbering.of(id);
      this.department[agent] = departmentName(row.department);
      if (hasLinks) this.#manager[agent] = numbering.of(managerId(row.reports_to));
    });

    const [circles, kinds, forbids] = [new Map<string, number>(), new Map<string, number>(), layout.forbids()];
    for (const member of this.members) {
      this.#present[member] = 1;
      this.kind[member] = numberIn(kinds, kindOf(layout, forbids, numbering.ids[member]!));
      const name = this.#circleName(member);
      if (name) this.circle[member] = numberIn(circles, name);
    }
    this.kinds = [...kinds.keys()];
    this.#restricted = new Int8Array(kinds.size ** 2).fill(NONE);

    if (!hasLinks) return;
    const listed = [...rules.allow_one_way, ...rules.allow, ...rules.allow.map((pair) => pair.toReversed())];
    for (const [sender = NONE, target = NONE] of listed.map((pair) => pair.map((id) => numbering.of(id)))) {
      if (this.#present[sender] && this.#present[target]) this.#listed.add(sender * this.#size + target);
    }
  }

  allows(sender: number, target: number): boolean {
    if (sender === target) return false;
    return (this.#sharesCircle(sender, target) || this.#hasLink(sender, target)) && !this.#isRestricted(sender, target);
  }

  /** Of two different agents. The same for any others with their circles and kinds. */
  allowsByCircle(sender: number, target: number): boolean {
    return this.#sharesCircle(sender, target) && !this.#isRestricted(sender, target);
  }

  hasOtherKind(agent: number, other: Reach): boolean {
    return this.kinds[this.kind[agent]!] !== other.kinds[other.kind[agent]!];
  }

  /** Marks the agents whose circle, kind, managers or pairs differ in another state. Between two others, nothing does. */
  differences(other: Reach): Uint8Array {
    const marked = new Uint8Array(this.#size);
    if (
      this.#world.forbids()?.identity !== other.#world.forbids()?.identity ||
      !this.#world.forbids() !== !other.#world.forbids()
    )
      return marked.fill(1);
    for (let agent = 0; agent < this.#size; agent++) {
      let same = !this.hasOtherKind(agent, other) && this.#circleName(agent) === other.#circleName(agent);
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

  /** Visits, once, each ordered pair that only a link allows. With `involving`, it may skip those where neither is marked. */
  eachLink(onLink: (sender: number, target: number) => void, involving?: Uint8Array): void {
    const visit = (sender: number, target: number): void => {
      if (!this.#sharesCircle(sender, target) && !this.#isRestricted(sender, target)) onLink(sender, target);
    };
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

  #sharesCircle(sender: number, target: number): boolean {
    return this.circle[sender] !== NONE && this.circle[sender] === this.circle[target];
  }

  #hasLink(sender: number, target: number): boolean {
    if (!this.#present[sender] || !this.#present[target]) return false;
    return this.#inLine(sender, target) || this.#listed.has(sender * this.#size + target);
  }

  #isRestricted(sender: number, target: number): boolean {
    const cell = this.kind[sender]! * this.kinds.length + this.kind[target]!;
    if (this.#restricted[cell] === NONE) {
      const [from, to] = [this.numbering.ids[sender]!, this.numbering.ids[target]!];
      const areActive = [from, to].every((id) => this.#world.standingOf(id) === "active");
      this.#restricted[cell] = areActive && !restrictionOn(this.#world, from, to) ? 0 : 1;
    }
    return this.#restricted[cell] === 1;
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

function kindOf(world: World, forbids: Forbids | null, id: string): string {
  if (world.standingOf(id) !== "active") return "inactive";
  const sends = hasPermission(world.permissionsOf(id), "can_send_cross_agent");
  return (sends ? "+" : "-") + (forbids?.kindOf(world.org, id) ?? "");
}

function numberIn(numbers: Map<string, number>, name: string): number {
  return numbers.get(name) ?? numbers.set(name, numbers.size).size - 1;
}

export function reachOf(layout: Layout): Reach {
  return new Reach(layout, new Numbering(layout));
}

/** Two states, numbered alike so that they can be compared. */
export function compareReach(before: Layout, after: Layout): { before: Reach; after: Reach } {
  const numbering = new Numbering(before, after);
  return { before: new Reach(before, numbering), after: new Reach(after, numbering) };
}
