"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { agentPath } from "@/components/agents/directory";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { toast } from "@/components/ui/toast";
import type { ConnectionDetail, ShownServer } from "@/lib/operations/connect/get-connection";
import { ServerDialog, summaryOf } from "./server-dialog";
import { RUNTIME_LABELS, text } from "./text";

type Task = { kind: "edit"; server?: ShownServer } | { kind: "remove"; server: ShownServer };

export function ServersPanel({
  connection,
  servers,
}: {
  connection: ConnectionDetail;
  servers: ShownServer[];
}): ReactNode {
  const t = useT();
  const [task, setTask] = useState<Task>();
  const close = (): void => setTask(undefined);
  const action = connection.editable && (
    <Button
      icon={Plus}
      disabledReason={!connection.has_folder && t(text.noFolder)}
      onClick={() => setTask({ kind: "edit" })}
    >
      {t(text.addServer)}
    </Button>
  );
  return (
    <Section title={t(text.servers)} actions={action}>
      {servers.length === 0 ? (
        <p className="rounded-lg border px-3 py-2.5 text-muted">{t(text.noServers)}</p>
      ) : (
        <ul className="divide-y rounded-lg border">
          {servers.map((server) => (
            <li key={`${server.runtime} ${server.name}`} className="flex min-h-10 items-center gap-2 px-3 py-2">
              <div className="min-w-0 flex-1">
                <p className="font-medium wrap-anywhere">{server.name}</p>
                {!server.managed && <p className="truncate font-mono text-xs text-muted">{summaryOf(server)}</p>}
              </div>
              {connection.runtimes.length > 1 && <Badge>{RUNTIME_LABELS[server.runtime]}</Badge>}
              {server.managed && <Badge>{t(text.managed)}</Badge>}
              {connection.editable && !server.managed && (
                <div className="-mr-1.5 flex">
                  <IconButton
                    icon={Pencil}
                    label={t(text.editServer(server.name))}
                    onClick={() => setTask({ kind: "edit", server })}
                  />
                  <IconButton
                    icon={Trash2}
                    label={t(text.removeServer(server.name))}
                    onClick={() => setTask({ kind: "remove", server })}
                  />
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
      {task?.kind === "edit" && (
        <ServerDialog id={connection.id} server={task.server} servers={servers} onClose={close} />
      )}
      {task?.kind === "remove" && <RemoveDialog id={connection.id} server={task.server} onClose={close} />}
    </Section>
  );
}

function RemoveDialog({ id, server, onClose }: { id: string; server: ShownServer; onClose(): void }): ReactNode {
  const t = useT();
  const { name, runtime, revision } = server;
  const remove = useAction(
    () => api("DELETE", `${agentPath(id)}/servers/${encodeURIComponent(name)}`, { runtime, revision }),
    () => {
      toast(t(text.removed));
      onClose();
    },
  );
  return (
    <ConfirmDialog
      danger
      title={t(text.removeServer(name))}
      description={t(text.removeWarning)}
      confirmLabel={t(text.remove)}
      pending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate()}
      onClose={onClose}
    />
  );
}
