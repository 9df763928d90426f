"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { common } from "@/components/ui/common-text";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Time } from "@/components/ui/time";
import type { Task } from "@/lib/operations/tasks/read-tasks";
import { Sender } from "../sender";
import { workText } from "../text";
import { TextBlock } from "../text-block";
import { WORK_TOPICS } from "../topics";
import { GrantFact } from "../work-facts";
import { Assignee } from "./task-card";
import { TaskForm } from "./task-form";
import { priorityText, statusText, text } from "./text";

/** A form for whoever may change the task, and its facts for anyone else. */
export function TaskDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const t = useT();
  const query = useApi(WORK_TOPICS, "getTask", { id });
  if (query.isPending) return null;
  if (query.data?.editable) {
    return (
      <TaskForm task={query.data} onClose={onClose}>
        <TaskRecord task={query.data} />
      </TaskForm>
    );
  }
  return (
    <Dialog size="md" title={query.data?.title ?? t(text.task)} onClose={onClose}>
      <QueryBoundary query={query}>
        {(task) => (
          <>
            <TextBlock label={t(text.details)}>{task.description}</TextBlock>
            <TaskRecord task={task}>
              <Fact label={t(common.status)}>{t(statusText[task.status])}</Fact>
              <Fact label={t(text.priority)}>{t(priorityText[task.priority])}</Fact>
              <Fact label={t(text.assignee)}>
                <Assignee task={task} />
              </Fact>
            </TaskRecord>
          </>
        )}
      </QueryBoundary>
    </Dialog>
  );
}

function TaskRecord({ task, children }: { task: Task; children?: ReactNode }): ReactNode {
  const t = useT();
  return (
    <>
      <TextBlock label={t(common.result)}>{task.result}</TextBlock>
      <Facts>
        {children}
        <Fact label={t(workText.createdBy)}>
          <Sender id={task.created_by} person={task.creator_name} />
        </Fact>
        <Fact label={t(common.created)}>
          <Time value={task.created_at} exact />
        </Fact>
        <GrantFact id={task.delegation_id} />
      </Facts>
    </>
  );
}
