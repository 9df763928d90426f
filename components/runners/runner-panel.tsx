"use client";

import { Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { keyOf, valuesOf } from "@/components/settings/draft";
import { labels } from "@/components/settings/text";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { RunnerBadge } from "./runner-badge";
import { RunnerDialog } from "./runner-dialog";
import { text } from "./text";
import { useDispatchStatus } from "./use-dispatch-status";

/** On an employee's page, for those who may read the settings. */
export function RunnerPanel({ agentId }: { agentId: string }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [editing, setEditing] = useState(false);
  const settings = useApi("org", "getSettings").data;
  const status = useDispatchStatus().data;
  if (!settings || !status || status.problem) return null;

  const [name, most] = ["runner", "max_concurrent"].map((key) =>
    valuesOf(settings).get(keyOf(["agents", agentId, key])),
  );
  const runner = status.runners.find((one) => (name === undefined ? one.is_default : one.name === name));
  const byDefault = <span className="text-muted">{t(text.byDefault)}</span>;
  const action = isAdmin && (
    <Button icon={Pencil} aria-label={t(text.edit)} onClick={() => setEditing(true)}>
      {t(common.edit)}
    </Button>
  );
  return (
    <Section title={t(text.title)} description={t(text.meaning)} actions={action}>
      <Facts>
        <Fact label={t(labels["agents.runner"])}>
          {name === undefined && byDefault}
          <Code>{name ?? runner?.name ?? status.runner}</Code>
          {/* A default that is written as a list has no name, and is always confined. */}
          <RunnerBadge {...(runner ?? { kind: "command", sandbox: true })} />
        </Fact>
        <Fact label={t(labels["agents.max_concurrent"])}>
          {most === undefined && byDefault}
          {most ?? status.max_runs_per_agent}
        </Fact>
      </Facts>
      {editing && (
        <RunnerDialog
          agentId={agentId}
          revision={settings.revision}
          saved={{ runner: String(name ?? ""), max_concurrent: String(most ?? "") }}
          usualLimit={status.max_runs_per_agent!}
          onClose={() => setEditing(false)}
        />
      )}
    </Section>
  );
}
