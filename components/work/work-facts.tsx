"use client";

import type { ReactNode } from "react";
import { withQuery } from "@/components/api/with-query";
import { common } from "@/components/ui/common-text";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { WorkParties } from "./sender";
import { StateBadge } from "./state-badge";
import { sourceText, workText } from "./text";

export function GrantLink({ id }: { id: string }): ReactNode {
  return (
    <Link href={withQuery("/grants", { grant: id })} className="link font-mono text-xs">
      {id}
    </Link>
  );
}

export function GrantFact({ id }: { id: string | null }): ReactNode {
  const t = useT();
  return (
    id && (
      <Fact label={t(workText.grant)}>
        <GrantLink id={id} />
      </Fact>
    )
  );
}

export function WorkFacts({ work }: { work: WorkItem }): ReactNode {
  const t = useT();
  const moments = [
    [common.created, work.created_at],
    [workText.started, work.started_at],
    [workText.ended, work.finished_at],
  ] as const;
  return (
    <Facts>
      <Fact label={t(common.status)}>
        <StateBadge state={work.state} />
      </Fact>
      <Fact label={t(workText.parties)}>
        <WorkParties work={work} />
      </Fact>
      <Fact label={t(workText.source)}>{t(sourceText[work.source])}</Fact>
      {work.created_by && work.sender !== "dashboard" && <Fact label={t(workText.createdBy)}>{work.created_by}</Fact>}
      <GrantFact id={work.delegation_id} />
      {moments.map(
        ([label, moment]) =>
          moment && (
            <Fact key={label.en} label={t(label)}>
              <Time value={moment} exact />
            </Fact>
          ),
      )}
      {work.attempt > 1 && <Fact label={t(workText.attempts)}>{work.attempt}</Fact>}
      {Boolean(work.exit_code) && <Fact label={t(workText.exitCode)}>{work.exit_code}</Fact>}
    </Facts>
  );
}
