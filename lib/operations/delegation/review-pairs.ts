import { sql } from "kysely";
import { WINDOW_DAYS, type Tally } from "@/lib/audit/tally";
import { tallyOf } from "@/lib/audit/traffic";
import { pairsAddedSince } from "@/lib/changes/history-index";
import { lazy } from "@/lib/common/collections";
import { noInput, operation, OVERSEERS } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, type Reason, type World } from "@/lib/policy/decide";
import { NO_FORBIDS } from "@/lib/policy/forbids";
import { DEFAULT_TARGET } from "@/lib/policy/ids";
import { entryKey, Rules, type Pair } from "@/lib/policy/rules";
import type { Db } from "@/lib/store/store";
import { DAY_MS, type Route } from "@/lib/store/traffic";

/** Why the logs' silence about a pair does not show that it is unused. */
export type Doubt = "unnamed_targets" | "short_log";

export type ReviewedPair = { pair: Pair } & (
  | { verdict: "redundant"; /** What allows it anyway. */ reason: Reason }
  | { verdict: "unused" }
  | { verdict: "unclear"; doubt: Doubt }
);

export type PairReview = {
  days: number;
  /** Whether any delegation was counted in those days. If not, only redundant pairs are listed. */
  has_traffic: boolean;
  items: ReviewedPair[];
};

export const reviewPairs = operation({
  route: "GET /api/delegation/review",
  summary: "The pairs that add nothing, or that nobody used in the last 30 days",
  roles: OVERSEERS,
  input: noInput,
  run: ({ instance }) => tallyOf(instance).read((tally) => review(instance.db, instance.home.snapshot(), tally)),
});

async function review(db: Db, snapshot: Snapshot, tally: Tally): Promise<PairReview> {
  const since = tally.firstDay * DAY_MS;
  const [unpaired, main] = [withoutPairs(snapshot), lazy(() => snapshot.mainAgent())];
  const recent = await pairsAddedSince(db, snapshot.rules.allow, new Date(since).toISOString());
  const standing = await pairsReliedOn(db, snapshot.rules.allow);
  const [has_traffic, completeFrom] = [await tally.hasDelegations(), await tally.completeFrom()];
  const routes = await tally.used(snapshot.rules.allow.flatMap(routesOf));
  const inUse = new Set(routes.map(({ sender, target }) => JSON.stringify([sender, target])));

  const sent = (sender: string, target: string): boolean => inUse.has(JSON.stringify([sender, target]));
  const used = (sender: string, target: string): boolean =>
    sent(sender, target) ||
    (sent(sender, DEFAULT_TARGET) && main() === target) ||
    standing.has(entryKey("allow", [sender, target]));

  function doubtAbout(pair: Pair): Doubt | undefined {
    if (pair.some((member) => sent(member, ""))) return "unnamed_targets";
    return completeFrom > since + DAY_MS ? "short_log" : undefined;
  }

  const items = snapshot.rules.allow.flatMap((pair): ReviewedPair[] => {
    const [first, second] = pair;
    const anyway = decide(unpaired, first, second);
    if (anyway.allowed) return [{ pair, verdict: "redundant", reason: anyway.reason }];
    if (!has_traffic || used(first, second) || used(second, first)) return [];
    // A new pair has not had its 30 days yet.
    if (recent.includes(pair)) return [];
    const doubt = doubtAbout(pair);
    return [doubt ? { pair, verdict: "unclear", doubt } : { pair, verdict: "unused" }];
  });
  items.sort((first, second) => Number(first.verdict === "unclear") - Number(second.verdict === "unclear"));
  return { days: WINDOW_DAYS, has_traffic, items };
}

/** Every route that could be a use of the pair. */
function routesOf(pair: Pair): Route[] {
  return pair.flatMap((sender, side) => [pair[1 - side]!, DEFAULT_TARGET, ""].map((target) => ({ sender, target })));
}

/** Reporting lines and departments alone, which allow both directions or neither. */
function withoutPairs(snapshot: Snapshot): World {
  // `open` makes every pair idle, but only until it is switched off, so it makes none redundant.
  const policy = snapshot.rules.policy === "department" ? "department" : "hierarchy";
  const rules = new Rules({ policy, allow: [], allow_one_way: [], a2a_trusted: null, require_identity_token: null });
  const standingOf: World["standingOf"] = (id) => (snapshot.has(id) ? "active" : "missing");
  return {
    rules,
    org: snapshot.org,
    standingOf,
    permissionsOf: () => ({}),
    forbids: () => NO_FORBIDS,
    mainAgent: () => undefined,
  };
}

/** A schedule or a grant needs its pair however seldom it is used. */
async function pairsReliedOn(db: Db, pairs: readonly Pair[]): Promise<Set<string>> {
  const bothWays = JSON.stringify(pairs.flatMap((pair) => [pair, pair.toReversed()]));
  const { rows } = await sql<Route>`select value->>0 as sender, value->>1 as target from json_each(${bothWays})
    where exists (select 1 from schedules where sender = value->>0 and target = value->>1)
      or exists (select 1 from grants where delegator = value->>0 and delegate = value->>1
        and revoked_at is null and expires > ${new Date().toISOString()})`.execute(db);
  return new Set(rows.map(({ sender, target }) => entryKey("allow", [sender, target])));
}
