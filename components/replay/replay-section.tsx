"use client";

import { type ReactNode, useState } from "react";
import { Parties } from "@/components/agents/parties";
import { reasonText } from "@/components/audit/reason-text";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import type { Preview } from "@/lib/changes/preview";
import type { Flips } from "@/lib/changes/replay";
import { text } from "./text";

const FIRST_SHOWN = 5;
const SIDES = ["would_deny", "would_allow"] as const;

/** Shown under the impact in the review dialog. */
export function ReplaySection({ preview: { replay } }: { preview: Preview }): ReactNode {
  const t = useT();
  if (!replay || ("replayed" in replay && replay.replayed === 0)) return null;
  const flipped =
    "problem" in replay ? [] : SIDES.map((side) => ({ side, ...replay[side] })).filter(({ count }) => count > 0);
  return (
    <section aria-label={t(text.replay)} className="space-y-2">
      <div>
        <h3 className="font-medium">{t(text.replay)}</h3>
        {flipped.length === 0 && (
          <p className="text-muted">{"problem" in replay ? replay.problem : t(text.noFlips(replay.replayed))}</p>
        )}
      </div>
      {flipped.map((flips) => (
        <FlipList key={flips.side} {...flips} />
      ))}
    </section>
  );
}

function FlipList({ side, count, route_count, routes }: Flips & { side: (typeof SIDES)[number] }): ReactNode {
  const t = useT();
  const [all, setAll] = useState(false);
  const shown = all ? routes : routes.slice(0, FIRST_SHOWN);
  const title = t(text[side](count));
  return (
    <div className="overflow-hidden rounded-lg border">
      <p
        className={`px-3 py-1.5 font-medium ${side === "would_deny" ? "bg-warning-soft text-warning" : "bg-success-soft text-success"}`}
      >
        {title}
      </p>
      <ul aria-label={title} className="*:flex *:min-h-8 *:items-center *:gap-3 *:border-t *:px-3">
        {shown.map(({ sender, target, count: times, reason }) => (
          <li key={JSON.stringify([sender, target])}>
            <Parties sender={sender} target={target} />
            <span className="shrink-0 text-muted max-sm:hidden">{t(reasonText(reason))}</span>
            <span className="ml-auto shrink-0 text-muted tabular-nums">{t(text.times(times))}</span>
          </li>
        ))}
        {route_count > shown.length && (
          <li className="justify-between text-muted">
            {t(text.more(route_count - shown.length))}
            {!all && (
              <Button variant="ghost" size="sm" onClick={() => setAll(true)}>
                {t(common.showMore)}
              </Button>
            )}
          </li>
        )}
      </ul>
    </div>
  );
}
