import * as z from "zod";
import { groupBy } from "@/lib/common/collections";
import { noInput, operation, PEOPLE } from "@/lib/core/operation";
import { worldOf } from "@/lib/home/org-state";
import { ALLOW_REASONS, decide, isRelated, type AllowReason } from "@/lib/policy/decide";
import { bridgesIn, type Bridge } from "@/lib/policy/forest";
import type { Pair, PairList } from "@/lib/policy/rules";
import { agentsVisibleTo, visibleAgent } from "@/lib/visibility";

export const getChartPairs = operation({
  route: "GET /api/chart/pairs",
  summary:
    "The listed pairs whose members the asker may both see, and the short-lived managers that the chart passes over",
  roles: PEOPLE,
  input: noInput,
  run({ instance, actor }): Record<PairList, Pair[]> & { bridges: Bridge[] } {
    const snapshot = instance.home.snapshot();
    const sees = agentsVisibleTo(actor, snapshot);
    const isDrawn = (id: string): boolean => snapshot.has(id) && sees(id);
    const isShown = (pair: Pair): boolean => pair.every(isDrawn);
    const bridges = snapshot.org
      ? bridgesIn(snapshot.org, snapshot.ephemeralIds(), isDrawn).filter(({ id }) => sees(id))
      : [];
    const { allow, allow_one_way } = snapshot.rules;
    return { allow: allow.filter(isShown), allow_one_way: allow_one_way.filter(isShown), bridges };
  },
});

export type ReachGroup = { reason: AllowReason; ids: string[] };

export const getReach = operation({
  route: "GET /api/chart/reach/{id}",
  summary: "Everyone that one agent may delegate to, by reason",
  roles: PEOPLE,
  input: z.strictObject({ id: z.string() }),
  run({ instance, actor }, { id }): { groups: ReachGroup[] } {
    const snapshot = instance.home.snapshot();
    visibleAgent(actor, snapshot, id);
    const world = worldOf(snapshot.state());
    const visible = snapshot.ids().filter(agentsVisibleTo(actor, world));
    const byReason = groupBy(
      visible.filter((target) => isRelated(world, id, target)),
      (target) => decide(world, id, target).reason,
    );
    const groups = ALLOW_REASONS.map((reason) => ({ reason, ids: byReason.get(reason) ?? [] }));
    return { groups: groups.filter(({ ids }) => ids.length > 0) };
  },
});
