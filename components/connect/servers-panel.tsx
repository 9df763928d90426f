"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { EmptyLine } from "@/components/ui/empty-line";
import { useT } from "@/components/ui/language";
import { RowMenu } from "@/components/ui/row-menu";
import { Section } from "@/components/ui/section";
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
        <EmptyLine>{t(text.noServers)}</EmptyLine>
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
                <RowMenu
                  name={server.name}
                  onEdit={() => setTask({ kind: "edit", server })}
                  onRemove={() => setTask({ kind: "remove", server })}
                />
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

  return (
    <ActionDialog
      danger
      title={t(common.askRemove(name))}
      description={t(text.removeWarning)}
      confirmLabel={t(common.remove)}
      send={() => api.removeServer({ id, name, runtime, revision })}
      onClose={onClose}
    />
  );
}
