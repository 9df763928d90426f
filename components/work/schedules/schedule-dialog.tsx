"use client";

import { type ReactNode, useId, useState } from "react";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { WORK_LIMITS } from "@/lib/policy/work";
import { showRefusal } from "../why";
import { type Assignment, WorkFields } from "../work-fields";
import { NextTimes, type Timing } from "./next-times";
import { text } from "./text";

export function ScheduleDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const zonesId = useId();
  const [assignment, setAssignment] = useState<Assignment>({ agent_id: "" });
  const [timing, setTiming] = useState<Timing>(() => ({
    cron: "0 9 * * MON-FRI",
    cron_timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  }));

  const bind = (key: keyof Timing) => ({
    value: timing[key],
    onChange: ({ target }: { target: HTMLInputElement }) => setTiming({ ...timing, [key]: target.value }),
  });

  return (
    <ActionDialog
      size="md"
      title={t(text.addSchedule)}
      confirmLabel={t(text.addSchedule)}
      disabledReason={!assignment.agent_id && t(common.chooseEmployee)}
      send={(form) =>
        api.createSchedule({ name: textIn(form, "name"), task: textIn(form, "task"), ...timing, ...assignment })
      }
      showError={showRefusal}
      onClose={onClose}
    >
      <Field label={t(common.name)}>
        <Input name="name" required maxLength={WORK_LIMITS.titleCharacters} />
      </Field>
      <WorkFields name="task" value={assignment} onChange={setAssignment} />
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={t(text.cron)} hint={t(text.cronHint)}>
          <CodeInput required {...bind("cron")} />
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
    </ActionDialog>
  );
}
