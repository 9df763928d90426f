import type { Org } from "./org";

/** How a decision names a Cedar policy: by its `@id("…")`, or else by Cedar's own `policy0`, `policy1`… */
export type PolicyName = { id: string; line: number };

type Properties = Record<string, unknown>;

/** What a request says beyond who does what to which. Only Cedar policies read it. */
export type Facts = {
  principal?: Properties;
  action?: Properties;
  resource?: Properties;
  context?: Properties;
  /** The grant under which the principal acts. */
  grant?: string;
};

/** The policies that forbid a hand-over. With `error`, they could not be evaluated, which denies too. */
export type Ban = { policies: PolicyName[]; error?: string };

/** The Cedar forbids on hand-overs, as the rules need them. They run on an engine, which these pure rules leave out. */
export interface Forbids {
  /** Equal for two that give the same answers. */
  readonly identity: unknown;
  readonly namesDepartments: boolean;
  against(org: Org | null, sender: string, target: string, facts?: Facts): Ban | undefined;
  /** Equal for agents that every forbid treats alike, so that one can be asked about for all. */
  kindOf(org: Org | null, agent: string): string;
}

export const NO_FORBIDS: Forbids = {
  identity: undefined,
  namesDepartments: false,
  against: () => undefined,
  kindOf: () => "",
};
