"use client";

import type { ReactNode } from "react";
import { useAgent } from "@/components/agents/directory";
import { Party } from "@/components/agents/parties";
import { SENDER_NAMES } from "@/components/agents/party-text";
import { Arrow } from "@/components/change/edit-values";
import { ExplainLink } from "@/components/explain/explain-link";
import { text as guardrailText } from "@/components/guardrails/text";
import { entryHref } from "@/components/history/entry-heading";
import { viaText } from "@/components/history/text";
import { Badge } from "@/components/ui/badge";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import type { Tone } from "@/components/ui/tone";
import type { AuditKind } from "@/lib/audit/event-table";
import type { AuditItem } from "@/lib/operations/audit/list-audit";
import { eventText } from "./event-text";
import { kindText, text } from "./text";

const TONES: Partial<Record<AuditKind, Tone>> = {
  delegation: "success",
  denial: "warning",
  blocked: "danger",
  change: "info",
};

/** The row's kind, then its event in words or, failing that, as it was logged. */
export function RowEvent({ row }: { row: AuditItem }): ReactNode {
  const t = useT();
  const { logged, words } = eventText(row);
  return (
    <span className="flex min-w-0 items-center gap-2">
      <Badge tone={TONES[row.kind]}>{t(kindText[row.kind])}</Badge>
      <span title={logged} className={words ? "truncate text-muted" : "truncate font-mono text-xs text-muted"}>
        {words ? t(words) : logged}
      </span>
    </span>
  );
}

/** An employee or a system sender by name; an account, a path or an unknown id as it was logged. */
function Logged({ id }: { id: string }): ReactNode {
  const t = useT();
  if (useAgent(id).agent || SENDER_NAMES.has(id)) return <Party id={id} />;
  if (id === "nobody") return <span className="shrink-0 text-muted">{t(text.signedOut)}</span>;
  return (
    <span title={id} className="truncate">
      {id}
    </span>
  );
}

/** Of many targets one is named: `agent`, if it is among them. */
export function RowParties({ row, agent }: { row: AuditItem; agent: string | null }): ReactNode {
  const t = useT();
  const { who, targets, incomplete, details } = row;
  if (details.rule) return <GuardrailParties who={who} details={details} />;
  const outside = details.via === "outside";
  const named = targets.find((target) => target === agent) ?? targets[0];
  const others = targets.filter((target) => target !== named);
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      {outside ? <span className="truncate text-muted">{t(viaText.outside)}</span> : who && <Logged id={who} />}
      {(who || outside) && (named || incomplete) && <Arrow label={t(text.to)} />}
      {named && <Logged id={named} />}
      {others.length > 0 && <Badge title={others.join(", ")}>+{others.length}</Badge>}
      {incomplete && <span className="truncate text-muted">{t(named ? text.moreNotLogged : text.notLogged)}</span>}
    </span>
  );
}

/** A guardrail as it was logged, since it may be gone by now. */
function GuardrailParties({ who, details }: Pick<AuditItem, "who" | "details">): ReactNode {
  const t = useT();
  const party = (side: "from" | "to"): ReactNode =>
    details[side] ? (
      <Logged id={details[side]} />
    ) : (
      <DepartmentBadge department={details[`${side}_department`] ?? ""} />
    );
  return (
    <span className="flex min-w-0 flex-col py-1.5">
      <Logged id={who} />
      <span className="flex min-w-0 flex-wrap items-center gap-x-1.5 text-xs">
        {" "}
        {party("from")}
        <span className="shrink-0 text-muted">
          {t(guardrailText.kinds[details.rule === "always" ? "always" : "never"].verb)}
        </span>
        {party("to")}
      </span>
    </span>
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
