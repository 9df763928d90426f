"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { partyText } from "@/components/agents/party-text";
import { api } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Options } from "@/components/ui/options";
import type { Task } from "@/lib/operations/tasks/read-tasks";
import type { InputOf } from "@/lib/server/api-types";
import { WORK_LIMITS } from "@/lib/policy/work";
import { GrantField } from "../grant-field";
import { showRefusal } from "../why";
import { priorityText, statusText, text } from "./text";

type Values = Pick<Task, "title" | "description" | "assigned_to" | "priority" | "status">;
const BLANK: Values = { title: "", description: "", assigned_to: "", priority: "medium", status: "todo" };

interface TaskFormProps {
  task?: Task;
  onClose(): void;
  children?: ReactNode;
}

/** Adds a task, or edits one. Only the fields that were touched are sent, so an employee's changes meanwhile stay. */
export function TaskForm({ task, onClose, children }: TaskFormProps): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [touched, setTouched] = useState<Omit<InputOf<"updateTask">, "id">>({});
  const values = { ...(task ?? BLANK), ...touched };

  const bind = (key: Exclude<keyof Values, "assigned_to">) => ({
    value: values[key],
    onChange: ({ target }: { target: { value: string } }) => setTouched({ ...touched, [key]: target.value }),
  });

  return (
    <ActionDialog
      size="md"
      title={t(task ? text.editTask : text.addTask)}
      description={!task && t(text.addTaskMeaning)}
      confirmLabel={t(task ? common.save : text.addTask)}
      disabledReason={!isAdmin && values.assigned_to === "" && t(common.chooseEmployee)}
      send={() =>
        task ? api.updateTask({ ...touched, id: task.id }) : api.createTask({ ...touched, title: values.title })
      }
      showError={showRefusal}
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
          placeholder={values.assigned_to === null ? t(partyText.hidden) : undefined}
          noneLabel={isAdmin ? t(text.unassigned) : undefined}
          onChange={(assigned_to) =>
            assigned_to !== values.assigned_to && setTouched({ ...touched, assigned_to, delegation_id: undefined })
          }
        />
      </Field>
      {(!task || values.assigned_to !== task.assigned_to) && (
        <GrantField
          agent={values.assigned_to ?? ""}
          value={touched.delegation_id}
          onChange={(delegation_id) => setTouched({ ...touched, delegation_id })}
        />
      )}
      <div className="flex gap-3 *:flex-1">
        <Field label={t(text.priority)}>
          <Select {...bind("priority")}>
            <Options labels={priorityText} />
          </Select>
        </Field>
        {task && (
          <Field label={t(common.status)}>
            <Select {...bind("status")}>
              <Options labels={statusText} />
            </Select>
          </Field>
        )}
      </div>
      {children}
    </ActionDialog>
  );
}
