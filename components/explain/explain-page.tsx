"use client";

import { ArrowLeftRight, MessageCircleQuestionMark } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { useApi } from "@/components/api/use-api";
import { IconButton } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Fixes } from "./fixes";
import { text } from "./text";
import { VerdictCard } from "./verdict";

const QUESTION = { from: parseAsString.withDefault(""), to: parseAsString.withDefault("") };

function Answer({ from, to }: { from: string; to: string }): ReactNode {
  const query = useApi("org", "checkDelegation", { from, to });
  return (
    <QueryBoundary query={query}>
      {(explanation) => (
        <>
          <VerdictCard explanation={explanation} />
          <Fixes explanation={explanation} />
        </>
      )}
    </QueryBoundary>
  );
}

export function ExplainPage(): ReactNode {
  const t = useT();
  const [{ from, to }, ask] = useQueryStates(QUESTION, { history: "push" });
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} />
      <div className="flex max-w-3xl flex-col gap-6">
        <div className="grid items-end gap-2 sm:grid-cols-[1fr_auto_1fr]">
          <Field label={t(common.sender)}>
            <AgentPicker value={from} onChange={(id) => ask({ from: id })} />
          </Field>
          <IconButton
            icon={ArrowLeftRight}
            label={t(text.swap)}
            onClick={() => ask({ from: to, to: from })}
            className="max-sm:-mb-8 max-sm:justify-self-end"
          />
          <Field label={t(common.target)}>
            <AgentPicker value={to} onChange={(id) => ask({ to: id })} />
          </Field>
        </div>
        {from && to ? (
          <Answer from={from} to={to} />
        ) : (
          <EmptyState icon={MessageCircleQuestionMark} title={t(text.empty)} description={t(text.emptyHint)} />
        )}
      </div>
    </>
  );
}
