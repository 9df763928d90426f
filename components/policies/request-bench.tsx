"use client";

import { useMutation } from "@tanstack/react-query";
import { type FormEvent, type ReactNode, useEffect, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { GrantOptions, useHeldGrants } from "@/components/grants/held-grants";
import { Button } from "@/components/ui/button";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { Trial } from "@/lib/operations/grants/try-request";
import type { InputOf } from "@/lib/server/api-types";
import { text } from "./text";

/** Decides a request by the saved policies and, beside that, by the draft. */
export function RequestBench({ draft, revision }: { draft: string | undefined; revision: string }): ReactNode {
  const t = useT();
  const [agent, setAgent] = useState("");
  const grants = useHeldGrants(agent);
  const trial = useMutation({
    mutationFn: (form: FormData) =>
      api.tryRequest({
        agent,
        draft,
        ...requestIn(form, t(text.notAnObject)),
      }),
  });
  // An answer must never stand beside a question or a text that it was not for.
  const { reset } = trial;
  useEffect(reset, [reset, agent, draft, revision]);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    trial.mutate(new FormData(event.currentTarget));
  }

  return (
    <Section title={t(text.bench)} description={t(text.benchHint)}>
      <form onSubmit={submit} onChange={reset} className="grid grid-cols-2 gap-3 rounded-lg border p-3">
        <Field label={t(common.employee)} className="col-span-2">
          <AgentPicker value={agent} onChange={setAgent} />
        </Field>
        <Field label={t(text.action)} className="col-span-2">
          <CodeInput required name="action" placeholder="documents.read" />
        </Field>
        <Field label={t(text.resourceType)}>
          <CodeInput required name="type" placeholder="Document" />
        </Field>
        <Field label={t(text.resourceId)}>
          <CodeInput required name="resource" placeholder="q3-report" />
        </Field>
        <Field label={t(text.containerType)}>
          <CodeInput name="container_type" placeholder="CustomerDocs" />
        </Field>
        <Field label={t(text.containerId)}>
          <CodeInput name="container" placeholder="CustCo" />
        </Field>
        <Field label={t(text.attributes)} className="col-span-2">
          <CodeInput name="attributes" placeholder='{"secret": true}' />
        </Field>
        <Field label={t(text.under)} className="col-span-2">
          <Select name="grant" key={agent}>
            <option value="">{t(text.ownAuthority)}</option>
            <GrantOptions grants={grants} />
          </Select>
        </Field>
        <Field label={t(text.context)} className="col-span-2">
          <CodeInput name="context" placeholder='{"amount": 20}' />
        </Field>
        <Button
          type="submit"
          className="col-span-2"
          pending={trial.isPending}
          disabledReason={!agent && t(common.chooseEmployee)}
        >
          {t(text.decide)}
        </Button>
      </form>
      <div role="status" aria-label={t(common.result)} className="space-y-2">
        {trial.data?.draft && <Outcome trial={trial.data.draft} of="draft" />}
        {trial.data && <Outcome trial={trial.data.saved} of={trial.data.draft ? "before" : "saved"} />}
      </div>
      <ErrorCallout error={trial.error} />
    </Section>
  );
}

function Outcome({ trial, of }: { trial: Trial; of: keyof typeof text.verdict }): ReactNode {
  const t = useT();
  const tone = of === "before" ? "neutral" : trial.allowed ? "success" : "warning";
  return (
    <Callout tone={tone} title={t(text.verdict[of][trial.allowed ? "allowed" : "denied"])}>
      {trial.message} <span className="font-mono text-xs">({trial.reason})</span>
    </Callout>
  );
}

function requestIn(form: FormData, notAnObject: string): Omit<InputOf<"tryRequest">, "agent"> {
  const typed = (name: string): string => String(form.get(name)).trim();
  const record = (name: string): Record<string, unknown> => JSON.parse(typed(name) || "{}");
  const container = { type: typed("container_type"), id: typed("container") };
  const request = {
    action: typed("action"),
    resource: { type: typed("type"), id: typed("resource") },
    parents: container.type || container.id ? [container] : [],
    delegation_id: typed("grant") || undefined,
  };
  try {
    return { ...request, attributes: record("attributes"), context: record("context") };
  } catch {
    throw new Error(notAnObject);
  }
}
