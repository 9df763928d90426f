"use client";

import { Plug, Unplug } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { RadioCards } from "@/components/ui/radio-cards";
import { Section } from "@/components/ui/section";
import type { AgentRuntime } from "@/lib/home/connect/runtimes";
import type { ConnectionDetail, RuntimeStatus } from "@/lib/operations/connect/get-connection";
import { RUNTIME_LABELS, text } from "./text";

const TONES = {
  signed: "success",
  unsigned: "neutral",
  invalid: "danger",
  active: "success",
  missing: "warning",
  altered: "danger",
} as const;

export function StatusPanel({ connection }: { connection: ConnectionDetail }): ReactNode {
  const t = useT();
  const [connecting, setConnecting] = useState(false);
  const isNew = connection.runtimes.every(({ connected }) => !connected);
  const action = connection.editable && (
    <Button icon={Plug} disabledReason={!connection.has_folder && t(text.noFolder)} onClick={() => setConnecting(true)}>
      {t(isNew ? text.connect : text.reconnect)}
    </Button>
  );
  return (
    <Section title={t(text.connection)} actions={action}>
      {connection.runtimes.map((status) => (
        <Status key={status.runtime} connection={connection} status={status} />
      ))}
      {connecting && <ConnectDialog connection={connection} onClose={() => setConnecting(false)} />}
    </Section>
  );
}

function Status({ connection, status }: { connection: ConnectionDetail; status: RuntimeStatus }): ReactNode {
  const t = useT();
  const [disconnecting, setDisconnecting] = useState(false);
  const { runtime, identity, protection, sandbox, connected, problem } = status;
  const label = RUNTIME_LABELS[runtime];
  return (
    <div className="space-y-3">
      <Facts>
        <Fact label={t(text.runtime)}>{label}</Fact>
        <Fact label={t(text.identity)}>
          <Badge tone={TONES[identity]}>{t(text[identity])}</Badge>
        </Fact>
        <Fact label={t(text.guard)}>
          <Badge tone={TONES[protection]}>{t(protection === "active" ? text.guarded : text[protection])}</Badge>
        </Fact>
        {sandbox && (
          <Fact label={t(text.sandbox)}>
            <Badge tone={TONES[sandbox]}>{t(sandbox === "active" ? text.sandboxed : text[sandbox])}</Badge>
          </Fact>
        )}
      </Facts>
      {problem && <Callout tone="danger">{problem}</Callout>}
      {connection.editable && connected && (
        <Button icon={Unplug} size="sm" onClick={() => setDisconnecting(true)}>
          {t(text.disconnectRuntime(label))}
        </Button>
      )}
      {disconnecting && (
        <ActionDialog
          danger
          title={t(text.askDisconnect(label))}
          description={t(text.disconnectDescription(label))}
          confirmLabel={t(text.disconnect)}
          send={() => api.disconnectAgent({ id: connection.id, runtime })}
          success={t(text.disconnected)}
          onClose={() => setDisconnecting(false)}
        />
      )}
    </div>
  );
}

function ConnectDialog({ connection, onClose }: { connection: ConnectionDetail; onClose(): void }): ReactNode {
  const t = useT();
  const [runtime, setRuntime] = useState(connection.runtimes[0]!.runtime);

  const options = Object.entries(RUNTIME_LABELS).map(([value, label]) => ({
    value: value as AgentRuntime,
    label,
    description: t(value === "claude" ? text.getsGuard : text.getsSandbox),
  }));
  return (
    <ActionDialog
      title={t(text.connectTitle)}
      description={t(text.connectDescription)}
      confirmLabel={t(text.connect)}
      send={() => api.connectAgent({ id: connection.id, runtime })}
      success={t(text.connected)}
      onClose={onClose}
    >
      <RadioCards label={t(text.runtime)} value={runtime} onChange={setRuntime} options={options} />
    </ActionDialog>
  );
}
