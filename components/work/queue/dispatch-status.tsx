"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import { text } from "./text";

/** The pulse has no topic for settings.toml. */
const READ_EVERY_MS = 1500;

export function DispatchStatus(): ReactNode {
  const t = useT();
  const { data, error } = useApi("org", "getDispatchStatus", {}, { refetchInterval: READ_EVERY_MS });
  if (!data) return <ErrorCallout error={error} />;
  const { problem, runner, max_concurrent_runs, run_timeout_seconds } = data;
  if (problem) {
    return (
      <Callout tone="danger" title={t(text.settingsBroken)}>
        {problem}
      </Callout>
    );
  }
  return (
    <Callout tone="neutral">
      {runner ? (
        t(text.runner(runner, max_concurrent_runs!, run_timeout_seconds!))
      ) : (
        <>
          {t(text.noRunner)} <Code>{'runner = ["claude", "-p"]'}</Code>
        </>
      )}
    </Callout>
  );
}
