import { tallyOf } from "@/lib/audit/traffic";
import { noInput, operation, PEOPLE } from "@/lib/core/operation";
import { DAY_MS, type Counts } from "@/lib/store/traffic";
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
    tallyOf(instance).read(async (tally): Promise<Denials> => {
      const summary = await tally.summary(PAIRS_LISTED, routesVisibleTo(actor, instance.home.snapshot()));
      const days = summary.days.map((counts, index) => ({
        day: new Date((tally.firstDay + index) * DAY_MS).toISOString().slice(0, 10),
        ...counts,
      }));
      return { ...sum(days), days, most_refused: summary.refused };
    }),
});

function sum(parts: readonly Counts[]): Counts {
  const total = (outcome: keyof Counts): number => parts.reduce((soFar, part) => soFar + part[outcome], 0);
  return { allowed: total("allowed"), denied: total("denied") };
}
