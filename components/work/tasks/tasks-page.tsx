"use client";

import { Plus, SquareKanban } from "lucide-react";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { AgentFilter } from "@/components/agents/agent-filter";
import { api } from "@/components/api/client";
import { useAction, useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { toast } from "@/components/ui/toast";
import { TASK_STATUSES, type TaskStatus } from "@/lib/policy/work";
import { WORK_TOPICS } from "../topics";
import { TaskColumn } from "./task-column";
import { TaskDialog } from "./task-dialog";
import { TaskForm } from "./task-form";
import { text } from "./text";

const ADDRESS = { agent: parseAsString, cancelled: parseAsBoolean.withDefault(false), task: parseAsString };

export function TasksPage(): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const [adding, setAdding] = useState(false);
  const [{ agent, cancelled, task }, setAddress] = useQueryStates(ADDRESS);
  const anyTask = useApi(WORK_TOPICS, "listTasks", { limit: 1 });
  const move = useAction(({ id, status }: { id: string; status: TaskStatus }) => api.updateTask({ id, status }));

  const add = !readOnly && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t(text.addTask)}
    </Button>
  );
  const board = (
    <div className="space-y-4">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <AgentFilter value={agent} onChange={(id) => setAddress({ agent: id })} />
        <Checkbox
          label={t(text.showCancelled)}
          checked={cancelled}
          onChange={({ target }) => setAddress({ cancelled: target.checked })}
        />
      </div>
      <div className="flex gap-3 max-md:flex-col md:min-h-96">
        {TASK_STATUSES.filter((status) => cancelled || status !== "cancelled").map((status) => (
          <TaskColumn
            key={status}
            status={status}
            agent={agent}
            onOpen={(id) => setAddress({ task: id })}
            onMove={(id, to) => move.mutate({ id, status: to }, { onError: (error) => toast(error.message, "danger") })}
          />
        ))}
      </div>
    </div>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <QueryBoundary query={anyTask}>
        {({ items }) =>
          items.length > 0 ? (
            board
          ) : (
            <EmptyState icon={SquareKanban} title={t(text.empty)} description={t(text.emptyHint)} />
          )
        }
      </QueryBoundary>
      {adding && <TaskForm onClose={() => setAdding(false)} />}
      {task && <TaskDialog key={task} id={task} onClose={() => setAddress({ task: null })} />}
    </>
  );
}
