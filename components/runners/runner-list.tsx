"use client";

import type { ReactNode } from "react";
import { labels } from "@/components/settings/text";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { RunnerBadge } from "./runner-badge";
import { text } from "./text";
import { useDispatchStatus } from "./use-dispatch-status";

export function RunnerList(): ReactNode {
  const t = useT();
  const { data } = useDispatchStatus();
  if (!data) return null;
  return (
    <Section title={t(labels.runners)} description={t(labels.runners.hint!)}>
      <Facts>
        {data.runners.map((runner) => (
          <Fact key={runner.name} label={<Code>{runner.name}</Code>}>
            {runner.is_default && <Badge tone="info">{t(text.byDefault)}</Badge>}
            <RunnerBadge {...runner} />
          </Fact>
        ))}
      </Facts>
    </Section>
  );
}
