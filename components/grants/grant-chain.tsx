"use client";

import { clsx } from "clsx";
import { CornerDownRight } from "lucide-react";
import type { ReactNode } from "react";
import { Parties } from "@/components/agents/parties";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import type { Reply } from "@/lib/core/operation";
import type { getGrant } from "@/lib/operations/grants/list-grants";
import { StateBadge } from "./grant-parts";
import { text } from "./text";

/** From the first delegator down to this grant, and then its own sub-grants. */
export function GrantChain({ grant, onOpen }: { grant: Reply<typeof getGrant>; onOpen(id: string): void }): ReactNode {
  const t = useT();
  const links = [...grant.above, grant, ...grant.sub_grants];
  return (
    <div className="space-y-2">
      {grant.hidden_above > 0 && <p className="text-muted">{t(text.hiddenAbove(grant.hidden_above))}</p>}
      <ol aria-label={t(text.chain)} className="divide-y overflow-hidden rounded-lg border">
        {links.map((link, index) => {
          const depth = Math.min(index, grant.above.length + 1);
          return (
            <li key={link.delegation_id}>
              <button
                type="button"
                aria-current={link === grant}
                onClick={() => onOpen(link.delegation_id)}
                style={{ paddingLeft: `${0.75 + Math.max(0, depth - 1) * 0.75}rem` }}
                className={clsx(
                  "flex min-h-10 w-full flex-wrap items-center gap-2 py-1.5 pr-3 text-left -outline-offset-2",
                  link === grant ? "bg-canvas" : "hover:bg-canvas",
                )}
              >
                {depth > 0 && <CornerDownRight className="size-3.5 text-muted" />}
                <Parties sender={link.delegator} target={link.delegate} />
                {links.length > 1 && (
                  <span className="ml-auto flex gap-1">
                    {link.inherited && <Badge>{t(text.inherited)}</Badge>}
                    {link === grant ? <Badge tone="info">{t(text.thisGrant)}</Badge> : <StateBadge grant={link} />}
                  </span>
                )}
              </button>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
