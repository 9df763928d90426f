"use client";

import { clsx } from "clsx";
import { type ReactNode, useId, useState } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import { TONES } from "@/components/ui/tone";
import { number } from "@/lib/common/number";
import type { Diagnosis, WordedFinding, WordedRepair } from "@/lib/operations/doctor/run-doctor";
import { SEVERITY_TONES } from "./severity-tones";
import { text } from "./text";
import { TITLES } from "./titles";

const ROWS = { first: 5, more: 50 };
const AGENTS_NAMED = 4;

/** A repair, and what it is for in words. */
export type Offer = { repair: WordedRepair; about: string };

interface FindingGroupProps {
  group: Diagnosis["groups"][number];
  findings: WordedFinding[];
  /** Asks for at least this many findings of each code. */
  onNeed(findings: number): void;
  onRepair(offer: Offer): void;
}

export function FindingGroup({ group, findings, onNeed, onRepair }: FindingGroupProps): ReactNode {
  const { code, severity, count, repairs } = group;
  const t = useT();
  const titleId = useId();
  const [rows, setRows] = useState(ROWS.first);
  const { icon: Icon, ink } = TONES[SEVERITY_TONES[severity]];
  const title = t(TITLES.get(code) ?? text.severity[severity]);
  // Advice heads a list that shares it. With one finding, it reads better after the problem.
  const sharedFix = count > 1 && findings.every(({ fix }) => fix === findings[0]!.fix) ? findings[0]?.fix : undefined;

  const buttons = (offered: WordedRepair[], about: string): ReactNode =>
    offered.length > 0 && (
      <div className="flex max-w-full flex-wrap gap-2">
        {offered.map((repair) => (
          <Button key={repair.label} size="sm" className="max-w-full" onClick={() => onRepair({ repair, about })}>
            <span className="truncate">{repair.label}</span>
          </Button>
        ))}
      </div>
    );

  function showMore(): void {
    setRows(rows + ROWS.more);
    onNeed(rows + ROWS.more);
  }

  return (
    <section aria-labelledby={titleId} className="rounded-lg border">
      <div className="flex flex-wrap items-start gap-x-4 gap-y-2 rounded-t-lg bg-canvas px-4 py-3">
        <div className="flex min-w-0 flex-1 basis-80 gap-2.5">
          <Icon
            role="img"
            aria-hidden={false}
            aria-label={t(text.severity[severity])}
            className={clsx("mt-0.5", ink)}
          />
          <div className="min-w-0 space-y-0.5">
            <div className="flex flex-wrap items-center gap-x-2 text-muted">
              <h2 id={titleId} className="font-semibold text-ink">
                {title}
              </h2>
              {count > 1 && <span className="tabular-nums">{number(count)}</span>}
              <Code>{code}</Code>
            </div>
            {sharedFix && <p className="wrap-anywhere text-muted">{sharedFix}</p>}
          </div>
        </div>
        {buttons(repairs, t(text.wholeGroup(title, count)))}
      </div>
      <ul className="divide-y border-t">
        {findings.slice(0, rows).map(({ message, fix, agents, repairs: own }, index) => (
          <li key={index} className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2.5 sm:pl-10.5">
            <div className="min-w-0 flex-1 basis-80 space-y-1 wrap-anywhere">
              <p>{message}</p>
              {!sharedFix && <p className="text-muted">{fix}</p>}
              {agents.length > 0 && (
                <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-xs text-accent">
                  {agents.slice(0, AGENTS_NAMED).map((id) => (
                    <AgentName key={id} id={id} link badge={false} />
                  ))}
                  {agents.length > AGENTS_NAMED && (
                    <span className="text-muted">{t(text.others(agents.length - AGENTS_NAMED))}</span>
                  )}
                </p>
              )}
            </div>
            {buttons(own, message)}
          </li>
        ))}
      </ul>
      {count > rows && (
        <div className="border-t px-2 py-1.5 sm:pl-8.5">
          <Button size="sm" variant="ghost" onClick={showMore}>
            {t(text.showMore(count - rows))}
          </Button>
        </div>
      )}
    </section>
  );
}
