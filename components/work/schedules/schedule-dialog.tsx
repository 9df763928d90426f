"use client";

import { type ReactNode, useId, useState } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { WORK_LIMITS } from "@/lib/policy/work";
import { workText } from "../text";
import { FormError } from "../why";
import { WorkFields } from "../work-fields";
import { NextTimes, type Timing } from "./next-times";
import { text } from "./text";

export function ScheduleDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const zonesId = useId();
  const [agent, setAgent] = useState("");
  const [timing, setTiming] = useState<Timing>(() => ({
    cron: "0 9 * * MON-FRI",
    cron_timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }));
  const create = useAction(
    (form: FormData) => api("POST", "/api/schedules", { ...Object.fromEntries(form), ...timing, agent_id: agent }),
    onClose,
  );
  const bind = (key: keyof Timing) => ({
    value: timing[key],
    onChange: ({ target }: { target: HTMLInputElement }) => setTiming({ ...timing, [key]: target.value }),
  });

  return (
    <ConfirmDialog
      size="md"
      title={t(text.newSchedule)}
      confirmLabel={t(text.create)}
      disabledReason={!agent && t(workText.chooseEmployee)}
      pending={create.isPending}
      onConfirm={create.mutate}
      onClose={onClose}
    >
      <Field label={t(workText.name)}>
        <Input name="name" required maxLength={WORK_LIMITS.titleCharacters} />
      </Field>
      <WorkFields name="task" agent={agent} onAgentChange={setAgent} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t(text.cron)} hint={t(text.cronHint)}>
          <Input required spellCheck={false} className="font-mono" {...bind("cron")} />
        </Field>
        <Field label={t(text.timezone)}>
          <Input required spellCheck={false} list={zonesId} {...bind("cron_timezone")} />
          <datalist id={zonesId}>
            {Intl.supportedValuesOf("timeZone").map((zone) => (
              <option key={zone}>{zone}</option>
            ))}
          </datalist>
        </Field>
      </div>
      <div className="flex flex-wrap gap-1.5">
        {text.presets.map(({ cron, label }) => (
          <Button key={cron} size="sm" onClick={() => setTiming({ ...timing, cron })}>
            {t(label)}
          </Button>
        ))}
      </div>
      <NextTimes timing={timing} />
      <FormError error={create.error} />
    </ConfirmDialog>
  );
}
