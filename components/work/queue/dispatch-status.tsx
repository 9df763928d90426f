"use client";

import type { ReactNode } from "react";
import { text as runnerText } from "@/components/runners/text";
import { useDispatchStatus } from "@/components/runners/use-dispatch-status";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import { sentences } from "@/lib/common/text";
import { text } from "./text";

export function DispatchStatus(): ReactNode {
  const t = useT();
  const { data, error } = useDispatchStatus();
  if (!data) return <ErrorCallout error={error} />;
  const { problem, runner, runners, sandbox_problem } = data;
  if (problem) {
    return (
      <Callout tone="danger" title={t(text.settingsBroken)}>
        {problem}
      </Callout>
    );
  }
  const inUse = runners.filter(({ in_use, kind }) => in_use && kind !== "inbox");
  const unconfined = inUse.filter(({ sandbox }) => sandbox === false).map(({ name }) => name);
  const limits = text.limits(data.max_concurrent_runs!, data.max_runs_per_agent!, data.run_timeout_seconds!);
  return (
    <div className="space-y-2">
      {sandbox_problem && (
        <Callout tone="danger" title={t(runnerText.noSandboxHere)}>
          {sandbox_problem.split("`").map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part))}
        </Callout>
      )}
      {unconfined.length > 0 && <Callout tone="danger">{t(runnerText.withoutSandbox(unconfined))}</Callout>}
      <Callout tone="neutral">
        {runner || inUse.length > 0 ? (
          t(sentences([runner ? text.runner(runner) : text.someRunners, limits]))
        ) : (
          <>
            {t(text.noRunner)} <Code>{'runner = "claude"'}</Code>
          </>
        )}
      </Callout>
    </div>
  );
}
