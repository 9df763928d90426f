import type Database from "libsql";
import { groupBy } from "@/lib/common/collections";
import { generateOrg, type TestOrg } from "@/tests/support/org";

export const DAY_MS = 86_400_000;
const PAUSED = 5;
/** These have nothing in hand, so that a benchmark can give them work and know what they will take. */
const IDLE = 20;

export type Route = { sender: string; target: string };

/** Seeded draws. A few agents do much of the work, and each has its habitual partners. */
export class Chance {
  readonly org: TestOrg;
  readonly paused: string[];
  readonly now = Date.now();
  readonly #busiestFirst: string[];
  readonly #partners = new Map<string, string[]>();
  #state = 1;

  constructor(size: number) {
    this.org = generateOrg(size);
    const { agents } = this.org;
    for (const agent of agents.slice(-PAUSED)) agent.status = "paused";
    this.paused = agents.slice(-PAUSED).map(({ id }) => id);
    const [reports, members] = [groupBy(agents, (a) => a.reports_to), groupBy(agents, (a) => a.department)];
    for (const { id, reports_to, department } of agents) {
      const near = [...(reports.get(id) ?? []), ...this.#shuffled(members.get(department)!)].map((other) => other.id);
      this.#partners.set(
        id,
        [...new Set([...near, reports_to ?? id])].filter((other) => other !== id),
      );
    }
    const ids = agents.map(({ id }) => id);
    this.#busiestFirst = [...ids.slice(0, 2), ...this.#shuffled(ids.slice(2))];
  }

  /** From 0 up to 1. */
  next(): number {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** The earlier in the list, the likelier. */
  skewed<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.next() ** 2 * items.length)]!;
  }

  /** A key, by its share of 100. */
  weighted<Key extends string>(shares: Record<Key, number>): Key {
    let left = this.next() * 100;
    for (const key in shares) if ((left -= shares[key]) < 0) return key;
    return Object.keys(shares)[0] as Key;
  }

  agent(): string {
    return this.skewed(this.#busiestFirst);
  }

  /** One that the org's policy allows. */
  route(sender = this.agent()): Route {
    return { sender, target: this.skewed(this.#partners.get(sender)!) };
  }

  staysIdle(agent: string): boolean {
    return Number(agent.slice("agent-".length)) < IDLE;
  }

  person(): { id: string; name: string } {
    const number = Math.floor(this.next() ** 2 * 20);
    return { id: `account-${number}`, name: `person-${number}@example.org` };
  }

  uuid(): string {
    const hex = (digits: number): string => (16 ** digits + this.below(16 ** digits)).toString(16).slice(1);
    return `${hex(4)}${hex(4)}-${hex(4)}-4${hex(3)}-8${hex(3)}-${hex(6)}${hex(6)}`;
  }

  /** The time at some fraction of the past year. */
  time(fraction: number, laterMs = 0): string {
    return new Date(this.now - (1 - fraction) * 365 * DAY_MS + laterMs).toISOString();
  }

  #shuffled<Item>(items: readonly Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.next() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }
}

/** Inserts rows that all have the keys of the first. */
export function inserter(db: Database.Database, table: string): (row: object) => void {
  let statement: Database.Statement | undefined;
  return (row) => {
    const values = Object.values(row);
    statement ??= db.prepare(`insert into ${table} (${Object.keys(row)}) values (${values.map(() => "?")})`);
    statement.run(values);
  };
}
