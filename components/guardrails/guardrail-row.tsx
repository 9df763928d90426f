"use client";

import type { ReactNode } from "react";
import { Parties } from "@/components/agents/parties";
import { ExplainLink } from "@/components/explain/explain-link";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { useT } from "@/components/ui/language";
import type { JudgedGuardrail } from "@/lib/operations/guardrails/list-guardrails";
import { RuleSentence } from "./rule-sentence";
import { text } from "./text";

const TONES = { holds: "success", broken: "danger", vacant: "warning", unknown: "neutral" } as const;

/** `children` is the row's menu. */
export function GuardrailRow({ rule, children }: { rule: JudgedGuardrail; children: ReactNode }): ReactNode {
  const t = useT();
  return (
    <li className="flex items-start gap-x-3 py-3 pr-2 pl-4">
      <div className="flex min-w-0 flex-1 gap-x-3 gap-y-2 max-sm:flex-col">
        <div className="flex shrink-0 sm:w-28">
          <Badge tone={TONES[rule.state]}>{t(text.states[rule.state])}</Badge>
        </div>
        <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
          <RuleSentence rule={rule} />
          {rule.note && <p className="text-muted">{rule.note}</p>}
          {rule.state === "holds" && <p className="text-xs text-muted">{t(text.tested(rule.pairs))}</p>}
          {rule.state === "unknown" && <p className="text-xs text-muted">{t(text.unknown)}</p>}
          {rule.vacancy && <p className="text-xs text-muted">{t(text.vacant[rule.vacancy.type](rule.vacancy.name))}</p>}
          {rule.state === "broken" && <Breaches rule={rule} />}
        </div>
      </div>
      {children}
    </li>
  );
}

function Breaches({ rule: { breaking, pairs, examples } }: { rule: JudgedGuardrail }): ReactNode {
  const t = useT();
  return (
    <Disclosure summary={t(text.breaking(breaking, pairs))}>
      <ul className="space-y-1.5 pl-5">
        {examples.map(([from, to]) => (
          <li key={`${from} ${to}`} className="flex min-h-6 flex-wrap items-center gap-x-2">
            <Parties sender={from} target={to} />
            <ExplainLink from={from} to={to} />
          </li>
        ))}
        {breaking > examples.length && <li className="text-muted">{t(text.more(breaking - examples.length))}</li>}
      </ul>
    </Disclosure>
  );
}
