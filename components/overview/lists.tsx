"use client";

import type { ReactNode } from "react";
import { Parties } from "@/components/agents/parties";
import { useApi } from "@/components/api/use-api";
import { reasonText } from "@/components/audit/reason-text";
import { SEVERITY_TONES } from "@/components/doctor/severity-tones";
import { text as doctorText } from "@/components/doctor/text";
import { ExplainLink } from "@/components/explain/explain-link";
import { Author, entryHref, titleOf } from "@/components/history/entry-heading";
import { Badge } from "@/components/ui/badge";
import { EmptyLine } from "@/components/ui/empty-line";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Denials } from "@/lib/operations/audit/get-denials";
import type { WordedFinding } from "@/lib/operations/doctor/run-doctor";
import { text } from "./text";

const LIST = "divide-y rounded-lg border *:flex *:gap-3 *:px-3 *:py-2";

export function Findings({ findings }: { findings: WordedFinding[] }): ReactNode {
  const t = useT();
  return (
    <Section
      title={t(text.findings)}
      actions={
        <Link className="link" href="/doctor">
          {t(doctorText.open)}
        </Link>
      }
    >
      <ul className={LIST}>
        {findings.map(({ code, severity, message }) => (
          <li key={severity + code}>
            <Badge tone={SEVERITY_TONES[severity]}>{t(doctorText.severity[severity])}</Badge>
            <span className="min-w-0 wrap-anywhere">{message}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function MostDenied({ pairs }: { pairs: Denials["most_refused"] }): ReactNode {
  const t = useT();
  return (
    <Section title={t(text.mostDenied)}>
      <ol className={`${LIST} *:items-center`}>
        {pairs.map(({ sender, target, denied, reason }) => (
          <li key={JSON.stringify([sender, target])}>
            <div className="min-w-0 flex-1">
              <Parties sender={sender} target={target} />
              <p className="mt-0.5 truncate text-xs/5 text-muted">{`${t(text.times(denied))} · ${t(reasonText(reason))}`}</p>
            </div>
            <ExplainLink from={sender} to={target} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function RecentChanges(): ReactNode {
  const t = useT();
  const history = useApi("store", "listHistory", { limit: 6 });
  return (
    <Section
      title={t(text.recent)}
      actions={
        <Link className="link" href="/history">
          {t(text.openHistory)}
        </Link>
      }
    >
      <QueryBoundary query={history}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyLine>{t(text.noChanges)}</EmptyLine>
          ) : (
            <ol className={`${LIST} *:items-center`}>
              {items.map((entry) => (
                <li key={entry.id} className="text-muted">
                  <div className="min-w-0 flex-1">
                    <Link href={entryHref(entry.id)} className="font-medium text-ink hover:underline">
                      {t(titleOf(entry))}
                    </Link>
                    <p className="mt-0.5 flex text-xs/5">
                      <Author actor={entry.actor} via={entry.via} />
                    </p>
                  </div>
                  <Time value={entry.at} />
                </li>
              ))}
            </ol>
          )
        }
      </QueryBoundary>
    </Section>
  );
}
