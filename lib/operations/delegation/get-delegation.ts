import { word, type Worded } from "@/lib/changes/preview";
import { noInput, operation, OVERSEERS, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { revisionOf } from "@/lib/core/revision";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Pair, Policy } from "@/lib/policy/rules";
import { configFindings } from "./config-findings";

export type Delegation = {
  /** Null when none is in force: the file is unreadable, or names an unknown one. */
  policy: Policy | null;
  allow: Pair[];
  allow_one_way: Pair[];
  warnings: Worded[];
  revision: string;
  status: {
    /** False while config.toml is unreadable; the first warning about it says why. */
    readable: boolean;
    /** `unset` is strict for Orgate, and soft for DuDuClaw before 1.80. */
    identity: "strict" | "soft" | "unset";
    a2a_trusted: boolean;
    /** Of the two settings above, which are saved on their own. */
    revision: string;
  };
};

export function describeDelegation(
  context: Context,
  snapshot: Snapshot = context.instance.home.snapshot(),
): Delegation {
  return { ...delegationIn(snapshot), warnings: word(context, configFindings(snapshot)) };
}

export function delegationIn(snapshot: Snapshot): Omit<Delegation, "warnings"> {
  const { policy, allow, allow_one_way, strictIdentity, a2aTrusted } = snapshot.rules;
  const config = snapshot.configFile.value?.config;
  const identity = config?.require_identity_token === true ? "strict" : strictIdentity ? "unset" : "soft";
  return {
    policy,
    allow,
    allow_one_way,
    revision: revisionOf([config?.policy, config?.allow, config?.allow_one_way]),
    status: {
      readable: config !== undefined,
      identity,
      a2a_trusted: a2aTrusted,
      revision: revisionOf([identity, a2aTrusted]),
    },
  };
}

/** Refuses a save to a file that is unreadable, or that changed since its author saw it. */
export function requireSeen(
  context: Context,
  snapshot: Snapshot,
  isCurrent: (delegation: Delegation) => boolean,
): void {
  snapshot.requireConfig();
  const current = describeDelegation(context, snapshot);
  if (!isCurrent(current)) throw refusals.stale_revision({ current });
}

export const getDelegation = operation({
  route: "GET /api/delegation",
  summary: "The policy, the pairs, and what is wrong with them",
  roles: OVERSEERS,
  input: noInput,
  run: (context) => describeDelegation(context),
});
