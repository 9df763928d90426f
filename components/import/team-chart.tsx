"use client";

import { type ReactNode, useId } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { CodeInput } from "@/components/ui/code-input";
import { useT } from "@/components/ui/language";
import type { OfferedMember } from "@/lib/operations/import/offer-teams";
import { text } from "./text";

/** A line down from the parent, with an elbow to each child. */
const BRANCH =
  "relative ml-4 pt-2 pl-5 before:absolute before:top-0 before:left-0 before:h-8 before:w-5 before:border-b before:border-l before:border-line-strong not-last:after:absolute not-last:after:inset-y-0 not-last:after:left-0 not-last:after:border-l not-last:after:border-line-strong";

interface TeamChartProps {
  manager: string;
  /** The front desk first. */
  members: OfferedMember[];
  ids: string[];
  onId(index: number, id: string): void;
}

export function TeamChart({ manager, members, ids, onId }: TeamChartProps): ReactNode {
  const t = useT();
  const [desk, ...workers] = members.map((member, index) => (
    <MemberCard key={index} member={member} isDesk={index === 0} id={ids[index]!} onId={(id) => onId(index, id)} />
  ));
  return (
    <div role="group" aria-label={t(text.chart)}>
      {manager && (
        <Card className="flex w-fit max-w-full border-dashed px-3 py-2">
          <AgentName id={manager} />
        </Card>
      )}
      <div className={manager && BRANCH}>
        {desk}
        <ul>
          {workers.map((location) => (
            <li key={location.key} className={BRANCH}>
              {location}
            </li>
          ))}
        </ul>
      </div>
    </div>
  );
}

interface MemberCardProps {
  member: OfferedMember;
  isDesk: boolean;
  id: string;
  onId(id: string): void;
}

function MemberCard({ member, isDesk, id, onId }: MemberCardProps): ReactNode {
  const t = useT();
  const clashId = useId();
  const name = member.display_name || member.name;
  return (
    <Card className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2">
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {name} {isDesk && <Badge>{t(text.frontDesk)}</Badge>}
        </p>
        {member.summary && <p className="text-xs text-muted">{member.summary}</p>}
      </div>
      <div className="w-full space-y-1 sm:w-56">
        <CodeInput
          required
          aria-label={t(text.idOf(name))}
          aria-describedby={member.clash ? clashId : undefined}
          value={id}
          onChange={({ target }) => onId(target.value)}
        />
        {member.clash && (
          <p id={clashId} className="text-xs wrap-anywhere text-warning">
            {t(text.replaces(member.name, member.clash.code))}
          </p>
        )}
      </div>
    </Card>
  );
}
