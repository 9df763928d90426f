"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import type { AutopilotRule } from "@/lib/operations/autopilot/rules";
import { type AutopilotEvent, WORK_LIMITS } from "@/lib/policy/work";
import { showRefusal } from "../why";
import { WorkFields } from "../work-fields";
import { eventText, filterText, text } from "./text";

export function RuleDialog({ rule, onClose }: { rule?: AutopilotRule; onClose(): void }): ReactNode {
  const t = useT();
  const [event, setEvent] = useState(rule?.event ?? "work_failed");
  const [filter, setFilter] = useState(rule?.filter ?? "");
  const [agent, setAgent] = useState(rule?.agent_id ?? "");

  function save(form: FormData): Promise<unknown> {
    const body = { name: textIn(form, "name"), prompt: textIn(form, "prompt"), event, filter, agent_id: agent };
    return rule ? api.updateAutopilotRule({ ...body, id: rule.id }) : api.createAutopilotRule(body);
  }

  function chooseEvent(chosen: AutopilotEvent): void {
    // A webhook's filter is an event's name, and any other's is an employee.
    if ((chosen === "webhook") !== (event === "webhook")) setFilter("");
    setEvent(chosen);
  }

  return (
    <ActionDialog
      size="md"
      title={t(rule ? text.editRule : text.addRule)}
      confirmLabel={t(rule ? common.save : text.addRule)}
      disabledReason={!agent && t(common.chooseEmployee)}
      send={save}
      showError={showRefusal}
      onClose={onClose}
    >
      <Field label={t(common.name)}>
        <Input name="name" required maxLength={WORK_LIMITS.titleCharacters} defaultValue={rule?.name} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t(text.when)}>
          <Select value={event} onChange={({ target }) => chooseEvent(target.value as AutopilotEvent)}>
            <Options labels={eventText} />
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
        withoutGrant
        value={{ agent_id: agent }}
        onChange={({ agent_id }) => setAgent(agent_id)}
        defaultInstructions={rule?.prompt}
        hint={t(text.instructionsHint)}
      />
    </ActionDialog>
  );
}
