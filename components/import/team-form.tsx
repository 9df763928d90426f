"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { DepartmentField } from "@/components/agents/department-field";
import { text as agentText } from "@/components/agents/text";
import { CreateReview } from "@/components/change/create-review";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { OfferedTeam } from "@/lib/operations/import/offer-teams";
import { TeamChart } from "./team-chart";
import { text } from "./text";

export function TeamForm({ team, onDeployed }: { team: OfferedTeam; onDeployed(frontDesk: string): void }): ReactNode {
  const t = useT();
  const members = [team.front_desk, ...team.workers];
  const [ids, setIds] = useState(() => members.map(({ name, clash }) => clash?.free_id ?? name));
  const [industry, setIndustry] = useState(team.industry);
  const [manager, setManager] = useState("");
  const [reviewing, setReviewing] = useState(false);
  const clashes = members.filter(({ clash }) => clash).length;
  const [front_desk, ...workers] = members.map(({ name, display_name }, index) => ({
    name: ids[index]!.trim(),
    display_name: display_name || name,
  }));

  function review(event: FormEvent): void {
    event.preventDefault();
    setReviewing(true);
  }

  return (
    <Section title={t(text.chart)}>
      <form onSubmit={review} className="max-w-3xl space-y-4">
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label={t(text.under)}>
            <AgentPicker value={manager} onChange={setManager} noneLabel={t(agentText.noManager)} />
          </Field>
          <DepartmentField required value={industry} onChange={setIndustry} />
        </div>
        {clashes > 0 && <Callout tone="warning">{t(text.clashes(clashes))}</Callout>}
        <TeamChart manager={manager} members={members} ids={ids} onId={(index, id) => setIds(ids.with(index, id))} />
        <Button type="submit" variant="primary">
          {t(text.reviewAndDeploy)}
        </Button>
      </form>
      {reviewing && (
        <CreateReview
          title={t(text.deployTeam(industry))}
          confirmLabel={t(text.deploy)}
          request={{
            operation: "deployTeam",
            input: { industry, front_desk: front_desk!, workers, reports_to: manager },
          }}
          onClose={() => setReviewing(false)}
          onSaved={() => onDeployed(front_desk!.name)}
        />
      )}
    </Section>
  );
}
