"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button, IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { WORK_LIMITS } from "@/lib/policy/work";
import { showRefusal } from "../why";
import { type Assignment, WorkFields } from "../work-fields";
import { text } from "./text";

export function PlanDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [steps, setSteps] = useState<(Assignment & { key: number })[]>([{ key: 0, agent_id: "" }]);

  function start(form: FormData): Promise<unknown> {
    const planned = steps.map(({ key, agent_id, delegation_id }) => ({
      agent: agent_id,
      delegation_id,
      description: textIn(form, `step-${key}`),
    }));
    return api.createPlan({ goal: textIn(form, "goal"), steps: planned });
  }

  return (
    <ActionDialog
      size="md"
      title={t(text.addPlan)}
      confirmLabel={t(text.start)}
      disabledReason={steps.some(({ agent_id }) => !agent_id) && t(text.chooseEmployees)}
      send={start}
      showError={showRefusal}
      onClose={onClose}
    >
      <Field label={t(text.goal)}>
        <Input name="goal" required />
      </Field>
      {steps.map(({ key, ...assignment }, index) => (
        <div key={key} role="group" aria-label={t(text.step(index + 1))} className="space-y-3 rounded-lg border p-3">
          <div className="flex h-5 items-center justify-between text-xs font-medium text-muted">
            {t(text.step(index + 1))}
            {steps.length > 1 && (
              <IconButton
                icon={X}
                label={t(text.removeStep(index + 1))}
                className="-mr-2"
                onClick={() => setSteps(steps.toSpliced(index, 1))}
              />
            )}
          </div>
          <WorkFields
            name={`step-${key}`}
            value={assignment}
            onChange={(chosen) => setSteps(steps.with(index, { key, ...chosen }))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        disabledReason={steps.length === WORK_LIMITS.planSteps && t(text.tooManySteps(WORK_LIMITS.planSteps))}
        onClick={() => setSteps([...steps, { key: steps.at(-1)!.key + 1, agent_id: "" }])}
      >
        {t(text.addStep)}
      </Button>
    </ActionDialog>
  );
}
