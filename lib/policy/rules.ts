export const POLICIES = ["department", "hierarchy", "open", "none"] as const;
export type Policy = (typeof POLICIES)[number];
/** `none` is honoured but not offered: older gateways read it as `department`. */
export const OFFERED_POLICIES = ["department", "hierarchy", "open"] as const satisfies Policy[];

export type Pair = [string, string];
export const PAIR_LISTS = ["allow", "allow_one_way"] as const;
export type PairList = (typeof PAIR_LISTS)[number];
export const SETTINGS = ["policy", "require_identity_token", "a2a_trusted"] as const;
export type Setting = (typeof SETTINGS)[number];

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** All that Orgate takes from config.toml, as written, mistakes included. An absent setting is null. */
export type Config = Record<Setting, Json> & Record<PairList, Json[]>;

/** What a written policy means, or null if it is not a known one. */
export function readPolicy(written: Json): Policy | null {
  if (written === null) return "department";
  return POLICIES.find((policy) => typeof written === "string" && policy === written.trim().toLowerCase()) ?? null;
}

/** The two ids of a list entry, or null if it is not exactly two different, non-empty strings. */
export function readPair(entry: unknown): Pair | null {
  if (!Array.isArray(entry) || entry.length !== 2) return null;
  const [first, second] = entry.map((member) => (typeof member === "string" ? member.trim() : ""));
  return first && second && first !== second ? [first, second] : null;
}

/** Equal for entries that mean the same. Order matters only in `allow_one_way`. */
export function entryKey(list: PairList, entry: unknown): string {
  const pair = readPair(entry);
  return JSON.stringify(pair && list === "allow" ? pair.toSorted() : (pair ?? entry));
}

function distinctPairs(list: PairList, entries: readonly Json[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const pair of entries.map(readPair)) {
    if (pair && !pairs.has(entryKey(list, pair))) pairs.set(entryKey(list, pair), pair);
  }
  return [...pairs.values()];
}

export type Pairing = "pair" | "one_way_pair" | "reverse_pair_only";
const NO_PAIRINGS: ReadonlyMap<string, Pairing> = new Map();

/** What a config means. Without one (the file is unreadable) the policy is null and nothing is trusted. */
export class Rules {
  readonly policy: Policy | null;
  readonly allow: Pair[];
  readonly allow_one_way: Pair[];
  readonly a2aTrusted: boolean;
  readonly strictIdentity: boolean;
  readonly #links = new Map<string, Map<string, Pairing>>();

  constructor(config: Config | null) {
    this.policy = config && readPolicy(config.policy);
    this.allow = distinctPairs("allow", config?.allow ?? []);
    this.allow_one_way = distinctPairs("allow_one_way", config?.allow_one_way ?? []);
    this.a2aTrusted = config?.a2a_trusted === true;
    this.strictIdentity = config?.require_identity_token !== false;
    // Weakest first, so that a stronger link between the same two replaces it.
    for (const [sender, target] of this.allow_one_way) this.#link(target, sender, "reverse_pair_only");
    for (const [sender, target] of this.allow_one_way) this.#link(sender, target, "one_way_pair");
    for (const [first, second] of this.allow) {
      this.#link(first, second, "pair");
      this.#link(second, first, "pair");
    }
  }

  /** Everyone listed together with this agent, and how the listing reads from its side. */
  partnersOf(id: string): ReadonlyMap<string, Pairing> {
    return this.#links.get(id) ?? NO_PAIRINGS;
  }

  #link(from: string, to: string, link: Pairing): void {
    this.#links.set(from, (this.#links.get(from) ?? new Map<string, Pairing>()).set(to, link));
  }
}
