import { forbidsOf, type Selection } from "@/lib/cedar/hand-over-forbids";
import { lazy } from "@/lib/common/collections";
import type { Standing, World } from "@/lib/policy/decide";
import { NO_FORBIDS } from "@/lib/policy/forbids";
import type { Layout } from "@/lib/policy/reach";
import { isGone } from "./agent-file";
import type { Policies } from "./policies-file";

/** All that decides hand-overs in a whole org, as it is or as a change would leave it. */
export type OrgState = Pick<World, "rules" | "org" | "permissionsOf" | "mainAgent"> & {
  ids: readonly string[];
  /** Undefined for an id that is no agent. */
  statusOf(id: string): string | undefined;
  policies: Policies;
};

export type Assumptions = {
  /** As if every agent that could be resumed had been. */
  resumed?: boolean;
  forbids?: Selection;
};

export function standingFor(status: string | undefined): Standing {
  return status === undefined ? "missing" : status === "active" ? "active" : "inactive";
}

/** A state as the decision reads it. */
export function worldOf(state: OrgState, { resumed = false, forbids = "all" }: Assumptions = {}): World {
  const { rules, org, statusOf, permissionsOf, mainAgent } = state;
  const resumable = (status: string | undefined): string | undefined =>
    status === undefined || isGone(status) ? status : "active";
  return {
    rules,
    org,
    mainAgent,
    standingOf: (id) => standingFor(resumed ? resumable(statusOf(id)) : statusOf(id)),
    permissionsOf: resumed ? (id) => permissionsOf(id) ?? {} : permissionsOf,
    forbids: lazy(() => {
      const set = state.policies.forbidding();
      // A broken file denies everything only until it is repaired, and nobody knows what it will forbid then.
      return set ? forbidsOf(set, forbids) : forbids === "lasting" ? NO_FORBIDS : null;
    }),
  };
}

const inactive = new WeakMap<OrgState, string[]>();

export function inactiveIn(state: OrgState): string[] {
  if (!inactive.has(state))
    inactive.set(
      state,
      state.ids.filter((id) => state.statusOf(id) !== "active"),
    );
  return inactive.get(state)!;
}

/** The same, for counting. Agents that are not coming back still link reporting lines, but are on neither end of a route. */
export function layoutOf(state: OrgState, assumptions: Assumptions = {}): Layout {
  const gone = new Set(inactiveIn(state).filter((id) => isGone(state.statusOf(id)!)));
  const ids = gone.size === 0 ? state.ids : state.ids.filter((id) => !gone.has(id));
  return { ...worldOf(state, { forbids: "countable", ...assumptions }), ids };
}
