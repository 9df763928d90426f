"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { Text } from "@/lib/common/text";
import type { Task } from "@/lib/operations/work/tasks/read-tasks";
import { WORK_LIMITS } from "@/lib/policy/work";
import { workText } from "../text";
import { FormError } from "../why";
import { priorityText, statusText, text } from "./text";

type Values = Pick<Task, "title" | "description" | "assigned_to" | "priority" | "status">;
const BLANK: Values = { title: "", description: "", assigned_to: "", priority: "medium", status: "todo" };

/** Creates a task, or edits one. Only the fields that were touched are sent, so an employee's changes meanwhile stay. */
export function TaskForm({
  task,
  onClose,
  children,
}: {
  task?: Task;
  onClose(): void;
  children?: ReactNode;
}): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [touched, setTouched] = useState<Partial<Values>>({});
  const values = { ...(task ?? BLANK), ...touched };
  const save = useAction(
    () => (task ? api("PATCH", `/api/tasks/${task.id}`, touched) : api("POST", "/api/tasks", touched)),
    onClose,
  );

  const bind = (key: Exclude<keyof Values, "assigned_to">) => ({
    value: values[key],
    onChange: ({ target }: { target: { value: string } }) => setTouched({ ...touched, [key]: target.value }),
  });
  const options = (labels: Record<string, Text>): ReactNode =>
    Object.entries(labels).map(([value, label]) => (
      <option key={value} value={value}>
        {t(label)}
      </option>
    ));

  return (
    <ConfirmDialog
      size="md"
      title={t(task ? text.task : text.newTask)}
      description={!task && t(text.newTaskMeaning)}
      confirmLabel={t(task ? workText.save : text.create)}
      disabledReason={!isAdmin && values.assigned_to === "" && t(workText.chooseEmployee)}
      pending={save.isPending}
      onConfirm={() => save.mutate()}
      onClose={onClose}
    >
      <Field label={t(text.taskTitle)}>
        <Input required maxLength={WORK_LIMITS.titleCharacters} {...bind("title")} />
      </Field>
      <Field label={t(text.details)}>
        <Textarea rows={4} {...bind("description")} />
      </Field>
      <Field label={t(text.assignee)}>
        <AgentPicker
          value={values.assigned_to}
          placeholder={values.assigned_to === null ? t(workText.hidden) : undefined}
          noneLabel={isAdmin ? t(text.unassigned) : undefined}
          onChange={(assigned_to) => setTouched({ ...touched, assigned_to })}
        />
      </Field>
      <div className="flex gap-3 *:flex-1">
        <Field label={t(text.priority)}>
          <Select {...bind("priority")}>{options(priorityText)}</Select>
        </Field>
        {task && (
          <Field label={t(text.status)}>
            <Select {...bind("status")}>{options(statusText)}</Select>
          </Field>
        )}
      </div>
      <FormError error={save.error} />
      {children}
    </ConfirmDialog>
  );
}
