"use client";

import { type ReactNode, useState } from "react";
import { agentPath } from "@/components/agents/directory";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Code } from "@/components/ui/code";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import type { ServerSettings } from "@/lib/home/connect/servers";
import type { ShownServer } from "@/lib/operations/connect/get-connection";
import { SecretRows, secretsOf, useSecretRows } from "./secret-rows";
import { text } from "./text";

export function summaryOf({ url, command, args }: ShownServer): string {
  return url || [command, ...args].join(" ");
}

interface ServerDialogProps {
  id: string;
  /** As it was when the dialog opened; none for a new one. */
  server?: ShownServer;
  /** As they are now. */
  servers: ShownServer[];
  onClose(): void;
}

export function ServerDialog({ id, server, servers, onClose }: ServerDialogProps): ReactNode {
  const t = useT();
  const [remote, setRemote] = useState(Boolean(server?.url));
  const [revision, setRevision] = useState(server?.revision);
  const env = useSecretRows(server?.env);
  const headers = useSecretRows(server?.headers);

  function settingsOf(form: FormData): ServerSettings {
    if (remote) return { url: String(form.get("url")).trim(), headers: secretsOf(headers.rows) };
    const lines = String(form.get("args")).split(/\r?\n/);
    // Untouched arguments go back as they are, even one that is empty or holds a line break.
    const args = server && lines.join("\n") === server.args.join("\n") ? server.args : lines.filter(Boolean);
    return { command: String(form.get("command")), args, env: secretsOf(env.rows) };
  }
  const save = useAction(
    (form: FormData) => {
      const path = `${agentPath(id)}/servers/${encodeURIComponent(server?.name ?? String(form.get("name")))}`;
      return api("PUT", path, { runtime: server?.runtime, revision, server: settingsOf(form) });
    },
    () => {
      toast(t(text.saved));
      onClose();
    },
  );

  const now = servers.find(({ name, runtime }) => name === server?.name && runtime === server.runtime);
  const stale = now?.revision !== revision && (save.isIdle || save.isError);
  return (
    <ConfirmDialog
      size="md"
      title={t(server ? text.editServer(server.name) : text.addServer)}
      confirmLabel={t(server ? common.save : text.addServer)}
      pending={save.isPending}
      error={save.error?.message}
      disabledReason={stale && t(text.resolveFirst)}
      onConfirm={save.mutate}
      onClose={onClose}
    >
      {stale && (
        <Callout
          tone="warning"
          title={t(text.changedMeanwhile)}
          action={<Button onClick={() => setRevision(now?.revision)}>{t(text.keepMine)}</Button>}
        >
          {now ? <Code>{summaryOf(now)}</Code> : t(text.removedMeanwhile)}
        </Callout>
      )}
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label={t(common.name)}>
          <Input
            name="name"
            required
            pattern="[\w\-]+"
            maxLength={64}
            defaultValue={server?.name}
            disabled={Boolean(server)}
          />
        </Field>
        <Field label={t(common.kind)}>
          <Select value={remote ? "remote" : "local"} onChange={(event) => setRemote(event.target.value === "remote")}>
            <option value="local">{t(text.local)}</option>
            <option value="remote">{t(text.remote)}</option>
          </Select>
        </Field>
      </div>
      {/* Both stay mounted, so that switching kinds loses nothing that was typed. */}
      <fieldset hidden={!remote} disabled={!remote} className="min-w-0 space-y-4">
        <Field label={t(text.url)}>
          <Input name="url" type="url" required defaultValue={server?.url} placeholder="https://" />
        </Field>
        <SecretRows label={t(text.headers)} {...headers} />
      </fieldset>
      <fieldset hidden={remote} disabled={remote} className="min-w-0 space-y-4">
        <Field label={t(text.command)}>
          <CodeInput name="command" required defaultValue={server?.command} />
        </Field>
        <Field label={t(text.args)} hint={t(text.argsHint)}>
          <Textarea
            name="args"
            spellCheck={false}
            className="field-sizing-content max-h-48 min-h-16 font-mono"
            defaultValue={server?.args.join("\n")}
          />
        </Field>
        <SecretRows label={t(text.env)} {...env} />
      </fieldset>
    </ConfirmDialog>
  );
}
