"use client";

import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useAgent } from "@/components/agents/directory";
import { Arrow } from "@/components/change/edit-values";
import { explainHref } from "@/components/explain/reasons";
import { entryHref } from "@/components/history/entry-heading";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import type { Tone } from "@/components/ui/tone";
import type { AuditKind } from "@/lib/home/audit-row";
import type { AuditItem } from "@/lib/operations/audit/list-audit";
import { kindText, text } from "./text";

const TONES: Partial<Record<AuditKind, Tone>> = {
  delegation: "success",
  denial: "warning",
  blocked: "danger",
  change: "info",
};

export function KindBadge({ kind }: { kind: AuditKind }): ReactNode {
  const t = useT();
  return <Badge tone={TONES[kind]}>{t(kindText[kind])}</Badge>;
}

/** An employee by name; an account, a path or an unknown id as it was logged. */
function Party({ id }: { id: string }): ReactNode {
  if (useAgent(id).agent) return <AgentName id={id} badge={false} />;
  return (
    <span title={id} className="truncate">
      {id}
    </span>
  );
}

type PartiesProps = Pick<AuditItem, "who" | "targets"> & { incomplete?: boolean };

export function Parties({ who, targets, incomplete }: PartiesProps): ReactNode {
  const t = useT();
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      {who && <Party id={who} />}
      {who && (targets.length > 0 || incomplete) && <Arrow label={t(text.to)} />}
      {targets[0] && <Party id={targets[0]} />}
      {targets.length > 1 && <Badge title={targets.slice(1).join(", ")}>+{targets.length - 1}</Badge>}
      {incomplete && <span className="truncate text-muted">{t(text.notLogged)}</span>}
    </span>
  );
}

export function ExplainLink({ from, to }: { from: string; to?: string }): ReactNode {
  const t = useT();
  return (
    <Link href={explainHref(from, to)} className="link whitespace-nowrap">
      {t(text.explain)}
    </Link>
  );
}

/** Where a row leads: a denial to its explanation, a change to its history entry. */
export function RowLink({ row: { kind, who, targets, details } }: { row: AuditItem }): ReactNode {
  const t = useT();
  if (kind === "denial") return <ExplainLink from={who} to={targets[0]} />;
  return (
    details.change_id && (
      <Link href={entryHref(details.change_id)} className="link whitespace-nowrap">
        {t(text.openChange)}
      </Link>
    )
  );
}
