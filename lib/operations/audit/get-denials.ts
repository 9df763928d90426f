import { DAY_MS, WINDOW_DAYS, type Counts, type Day, type RouteCount } from "@/lib/audit/tally";
import { tallyOf } from "@/lib/audit/traffic";
import { boundAgent } from "@/lib/core/actor";
import { noInput, operation, PEOPLE } from "@/lib/core/operation";
import { routesVisibleTo } from "@/lib/visibility";

const PAIRS_LISTED = 6;

export type Denials = Counts & {
  /** Oldest first, in UTC, ending today. */
  days: (Counts & { day: string })[];
  most_refused: { sender: string; target: string; denied: number; reason: string; last_at: string }[];
};

export const getDenials = operation({
  route: "GET /api/audit/denials",
  summary: "Delegations and denials per day over the last 30 days, and the most refused pairs",
  roles: PEOPLE,
  input: noInput,
  run: ({ instance, actor }) =>
    tallyOf(instance).read((tally): Denials => {
      const sees = routesVisibleTo(actor, instance.home.snapshot());
      const countsOf = (day?: Day): Counts => {
        if (!day) return sum([]);
        if (boundAgent(actor) === undefined) return sum([day]);
        return sum([...day.routes].filter(([route]) => sees(route)).map(([, counts]) => counts));
      };
      const days = Array.from({ length: WINDOW_DAYS + 1 }, (_, index) => ({
        day: new Date((tally.firstDay + index) * DAY_MS).toISOString().slice(0, 10),
        ...countsOf(tally.days.get(tally.firstDay + index)),
      }));
      const refused: RouteCount[] = [];
      for (const route of tally.routes()) if (route.denied > 0 && sees(route)) refused.push(route);
      const most_refused = refused
        .sort((first, second) => second.denied - first.denied)
        .slice(0, PAIRS_LISTED)
        .map(({ sender, target, denied, lastDenial }) => {
          const { reason, time } = lastDenial!;
          return { sender, target, denied, reason, last_at: new Date(time).toISOString() };
        });
      return { ...sum(days), days, most_refused };
    }),
});

function sum(parts: readonly Counts[]): Counts {
  const total = (outcome: keyof Counts): number => parts.reduce((soFar, part) => soFar + part[outcome], 0);
  return { allowed: total("allowed"), denied: total("denied") };
}
