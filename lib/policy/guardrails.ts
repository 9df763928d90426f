import { groupBy, lazy } from "@/lib/common/collections";
import { Circles, cohortsOf, countRoutes, routesBetween, sampleOf, type Cohort, type NumberedRoute } from "./cohorts";
import type { Org } from "./org";
import type { Reach } from "./reach";
import type { Pair } from "./rules";

/** One side of a rule: an agent by its id, or everyone in a department. */
export type Party = { type: "agent" | "department"; name: string };
/** No one in `from` may delegate to anyone in `to`, or everyone in it may to everyone. */
export type Guardrail = { kind: "never" | "always"; from: Party; to: Party };

/** Whether a rule forbids two agents to reach each other, in one direction or both. */
export function keepsApart({ kind, from, to }: Guardrail, org: Org, [first, second]: Pair): boolean {
  const isIn = ({ type, name }: Party, id: string): boolean => name === (type === "agent" ? id : org.departmentOf(id));
  return kind === "never" && ((isIn(from, first) && isIn(to, second)) || (isIn(from, second) && isIn(to, first)));
}

type Roster = { members: number[]; circles: () => Circles; linksTo: Map<Roster, NumberedRoute[]> };

/** Judges rules on one state of the org without trying every pair. One pass finds the links for all rules. */
export class Survey {
  readonly #rosters = { agent: new Map<string, Roster>(), department: new Map<string, Roster>() };
  /** By agent: the rosters that it is on, which are at most two. */
  readonly #rostersOf: (Roster[] | undefined)[];
  readonly #findLinks = lazy(() =>
    this.reach.eachLink((sender, target) => {
      const [senders, targets] = [this.#rostersOf[sender], this.#rostersOf[target]];
      if (senders && targets)
        for (const from of senders) for (const to of targets) from.linksTo.get(to)?.push([sender, target]);
    }),
  );

  constructor(
    readonly reach: Reach,
    rules: readonly Guardrail[],
  ) {
    for (const { from, to } of rules) this.#roster(from).linksTo.set(this.#roster(to), []);
    this.#rostersOf = Array.from({ length: reach.numbering.ids.length });
    const enrol = (agent: number, roster?: Roster): void => {
      if (roster?.members.push(agent)) (this.#rostersOf[agent] ??= []).push(roster);
    };
    for (const agent of reach.members) {
      enrol(agent, this.#rosters.agent.get(reach.numbering.ids[agent]!));
      enrol(agent, this.#rosters.department.get(reach.department[agent]!));
    }
  }

  /** The side of a rule that stands for nobody, which leaves the rule with nothing to test. */
  vacancy({ from, to }: Guardrail): Party | undefined {
    return [from, to].find((party) => this.#roster(party).members.length === 0);
  }

  /** How many ordered pairs a rule is about, and how many of them break it. */
  tally(rule: Guardrail): { pairs: number; breaking: number } {
    const [from, to] = [this.#roster(rule.from), this.#roster(rule.to)];
    const pairs = countRoutes(from.members, to.members);
    const allowed = from.circles().sumTo(to.circles()) + this.#links(rule).length;
    return { pairs, breaking: rule.kind === "never" ? allowed : pairs - allowed };
  }

  /** Up to `limit` pairs that break a rule; given the state `before`, only those that did not break it then. */
  breaches(rule: Guardrail, limit: number, before?: Survey): Pair[] {
    if (this.tally(rule).breaking === 0) return [];
    const { ids } = this.reach.numbering;
    const found = new Map<string, Pair>();
    for (const link of this.#suspects(rule, before)) {
      if (!this.#breaks(rule, link) || (before && before.#breaks(rule, link))) continue;
      if (found.set(link.join(), [ids[link[0]]!, ids[link[1]]!]).size === limit) break;
    }
    return [...found.values()];
  }

  /** Every pair that may newly break a rule, and besides those only pairs with a link. */
  *#suspects(rule: Guardrail, before?: Survey): Iterable<NumberedRoute> {
    yield* this.#links(rule);
    if (before) yield* before.#links(rule);
    const states = before ? [this.reach, before.reach] : [this.reach];
    const cohortsIn = (party: Party): Cohort[] => {
      const wasOn = (agent: number): boolean => before !== undefined && before.#isOn(before.#roster(party), agent);
      return [...groupBy(this.#roster(party).members, wasOn).values()].flatMap((agents) =>
        cohortsOf(agents, ...states),
      );
    };
    const targetCohorts = cohortsIn(rule.to);
    for (const senders of cohortsIn(rule.from)) {
      for (const targets of targetCohorts) {
        const sample = sampleOf(senders, targets);
        if (sample && this.#breaksUnlinked(rule, sample) && !(before && before.#breaksUnlinked(rule, sample)))
          yield* routesBetween(senders, targets);
      }
    }
  }

  #breaks(rule: Guardrail, route: NumberedRoute): boolean {
    return this.#covers(rule, route) && this.reach.allows(...route) === (rule.kind === "never");
  }

  #breaksUnlinked(rule: Guardrail, route: NumberedRoute): boolean {
    return this.#covers(rule, route) && this.reach.allowsByCircle(...route) === (rule.kind === "never");
  }

  #covers({ from, to }: Guardrail, [sender, target]: NumberedRoute): boolean {
    return this.#isOn(this.#roster(from), sender) && this.#isOn(this.#roster(to), target);
  }

  #links({ from, to }: Guardrail): NumberedRoute[] {
    this.#findLinks();
    return this.#roster(from).linksTo.get(this.#roster(to))!;
  }

  #isOn(roster: Roster, agent: number): boolean {
    return this.#rostersOf[agent]?.includes(roster) ?? false;
  }

  #roster({ type, name }: Party): Roster {
    const rosters = this.#rosters[type];
    if (!rosters.has(name)) {
      const members: number[] = [];
      rosters.set(name, { members, circles: lazy(() => new Circles(members, [this.reach])), linksTo: new Map() });
    }
    return rosters.get(name)!;
  }
}

export type Violation<Rule> = { rule: Rule } & ({ pair: Pair } | { vacated: Party });

/** Why a change may not be made: it adds a pair that breaks a rule, or leaves a side of one standing for nobody. */
export function violationIn<Rule extends Guardrail>(
  change: { before: Reach; after: Reach },
  rules: readonly Rule[],
): Violation<Rule> | undefined {
  const [before, after] = [new Survey(change.before, rules), new Survey(change.after, rules)];
  for (const rule of rules) {
    const wasVacant = before.vacancy(rule) !== undefined;
    const vacated = after.vacancy(rule);
    if (vacated && !wasVacant) return { rule, vacated };
    // A missing agent must come back before it can be paired, so that is the first step of a repair.
    if (wasVacant && rule.kind === "always") continue;
    const [pair] = after.breaches(rule, 1, before);
    if (pair) return { rule, pair };
  }
  return undefined;
}
