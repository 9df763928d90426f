"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { AutopilotRule } from "@/lib/operations/work/autopilot/rules";
import { AUTOPILOT_EVENTS, type AutopilotEvent, WORK_LIMITS } from "@/lib/policy/work";
import { workText } from "../text";
import { FormError } from "../why";
import { WorkFields } from "../work-fields";
import { eventText, filterText, text } from "./text";

export function RuleDialog({ rule, onClose }: { rule?: AutopilotRule; onClose(): void }): ReactNode {
  const t = useT();
  const [event, setEvent] = useState(rule?.event ?? "work_failed");
  const [filter, setFilter] = useState(rule?.filter ?? "");
  const [agent, setAgent] = useState(rule?.agent_id ?? "");
  const save = useAction((form: FormData) => {
    const body = { ...Object.fromEntries(form), event, filter, agent_id: agent };
    return rule ? api("PATCH", `/api/autopilot/${rule.id}`, body) : api("POST", "/api/autopilot", body);
  }, onClose);

  function chooseEvent(chosen: AutopilotEvent): void {
    // A webhook's filter is an event's name, and any other's is an employee.
    if ((chosen === "webhook") !== (event === "webhook")) setFilter("");
    setEvent(chosen);
  }

  return (
    <ConfirmDialog
      size="md"
      title={t(rule ? text.editRule : text.newRule)}
      confirmLabel={t(rule ? workText.save : text.create)}
      disabledReason={!agent && t(workText.chooseEmployee)}
      pending={save.isPending}
      onConfirm={save.mutate}
      onClose={onClose}
    >
      <Field label={t(workText.name)}>
        <Input name="name" required maxLength={WORK_LIMITS.titleCharacters} defaultValue={rule?.name} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t(text.when)}>
          <Select value={event} onChange={({ target }) => chooseEvent(target.value as AutopilotEvent)}>
            {AUTOPILOT_EVENTS.map((value) => (
              <option key={value} value={value}>
                {t(eventText[value])}
              </option>
            ))}
          </Select>
        </Field>
        <Field label={t(filterText[event])} hint={event === "webhook" && t(text.webhookHint)}>
          {event === "webhook" ? (
            <Input value={filter} placeholder={t(text.anyEvent)} onChange={({ target }) => setFilter(target.value)} />
          ) : (
            <AgentPicker value={filter} noneLabel={t(text.anyone)} onChange={setFilter} />
          )}
        </Field>
      </div>
      <WorkFields
        name="prompt"
        agent={agent}
        onAgentChange={setAgent}
        defaultInstructions={rule?.prompt}
        hint={t(text.instructionsHint)}
      />
      <FormError error={save.error} />
    </ConfirmDialog>
  );
}
