"use client";

import { type ReactNode, useState } from "react";
import { api, hasCode } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { Replaces } from "@/components/change/conflict-notice";
import { text as changeText } from "@/components/change/text";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { Code } from "@/components/ui/code";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input, Select, Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import { MASK } from "@/lib/common/mask";
import type { ServerSettings } from "@/lib/home/connect/servers";
import type { ShownServer } from "@/lib/operations/connect/get-connection";
import { rebaseRows, SecretRows, secretsOf, useSecretRows } from "./secret-rows";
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

const FIELD_NAMES = { kind: common.kind, url: text.url, command: text.command, args: text.args };
type Fields = Record<keyof typeof FIELD_NAMES, string>;

/** The version that the author saw. It has no revision once it has been removed. */
type Base = Omit<ShownServer, "revision"> & { revision?: string };

function fieldsOf(server?: Base): Fields {
  const { url = "", command = "", args = [] } = server ?? {};
  return { kind: url ? "remote" : "local", url, command, args: args.join("\n") };
}

export function ServerDialog({ id, server, servers, onClose }: ServerDialogProps): ReactNode {
  const t = useT();
  const [base, setBase] = useState<Base | undefined>(server);
  const secrets = { env: useSecretRows(server?.env), headers: useSecretRows(server?.headers) };
  /** Only what differs from `base`, so that the rest follows someone else's save. */
  const [typed, setTyped] = useState<Partial<Fields>>({});
  /** What the last try would have deleted. Each goes only once it is ticked. */
  const [lost, setLost] = useState<string[]>([]);
  const fields = { ...fieldsOf(base), ...typed };
  const remote = fields.kind === "remote";
  const part = remote ? "headers" : "env";
  const bind = (field: keyof Fields): { value: string; onChange(event: { target: { value: string } }): void } => ({
    value: fields[field],
    onChange: ({ target: { value } }) => {
      const { [field]: _old, ...others } = typed;
      setTyped(value === fieldsOf(base)[field] ? others : { ...others, [field]: value });
      setLost([]);
      save.reset();
    },
  });

  const maskHint = (value: string): string | undefined => (value.includes(MASK) ? t(text.maskHint) : undefined);

  function settings(): ServerSettings {
    if (remote) return { url: fields.url.trim(), headers: secretsOf(secrets.headers.rows) };
    // Untouched arguments go back as they are, even one that is empty or holds a line break.
    const args = typed.args?.split("\n").filter(Boolean) ?? base?.args ?? [];
    return { command: fields.command, args, env: secretsOf(secrets.env.rows) };
  }
  const save = useAction(
    (form: FormData) => {
      const address = { id, name: server?.name ?? textIn(form, "name"), runtime: server?.runtime };
      const removedRows = (base?.[part] ?? []).filter((name) => !secrets[part].rows.some((row) => row.name === name));
      const confirmed = form.getAll("discard").map(String);
      const discard = [...removedRows.map((name) => `${part}.${name}`), ...confirmed];
      const input = { ...address, revision: base?.revision, server: settings(), discard };
      return api.saveServer(input).catch((error: Error) => {
        if (hasCode(error, "secrets_would_be_lost"))
          setLost([...confirmed, ...(error.details as { secrets: string[] }).secrets]);
        throw error;
      });
    },
    () => {
      toast(t(text.saved));
      onClose();
    },
  );

  const now = servers.find(({ name, runtime }) => name === server?.name && runtime === server.runtime);
  const stale = now?.revision !== base?.revision && (save.isIdle || save.isError);

  function applyOnTop(): void {
    if (now)
      for (const key of ["env", "headers"] as const)
        secrets[key].setRows(rebaseRows(secrets[key].rows, base![key], now[key]));
    setBase(now ?? { ...base!, revision: undefined });
    setLost([]);
    save.reset();
  }

  function changedByBoth(theirs: ShownServer): string[] {
    const [before, saved] = [fieldsOf(base), fieldsOf(theirs)];
    const edited = Object.keys(typed) as (keyof Fields)[];
    const added = secrets[part].rows.filter(({ name, saved }) => !saved && theirs[part].includes(name));
    return [
      ...edited
        .filter((field) => ![before[field], typed[field]].includes(saved[field]))
        .map((field) => t(FIELD_NAMES[field])),
      ...added.map(({ name }) => name),
    ];
  }

  return (
    <ConfirmDialog
      size="md"
      title={t(server ? text.editServer(server.name) : text.addServer)}
      confirmLabel={t(server ? common.save : text.addServer)}
      pending={save.isPending}
      error={
        save.error && !hasCode(save.error, "secrets_would_be_lost")
          ? save.error.message
          : lost.length > 0 && <LostSecrets names={lost} />
      }
      disabledReason={stale && t(text.resolveFirst)}
      onConfirm={save.mutate}
      onClose={onClose}
    >
      {stale && (
        <Callout tone="warning" title={t(text.changedMeanwhile)}>
          {now ? <Code>{summaryOf(now)}</Code> : t(text.removedMeanwhile)}
          {now && <Replaces names={changedByBoth(now)} />}
          <div className="mt-3">
            <Button onClick={applyOnTop}>{t(now ? changeText.keepMine : text.keepMine)}</Button>
          </div>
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
          <Select {...bind("kind")}>
            <option value="local">{t(text.local)}</option>
            <option value="remote">{t(text.remote)}</option>
          </Select>
        </Field>
      </div>
      {/* Both stay mounted, so that switching kinds loses nothing that was typed. */}
      <fieldset hidden={!remote} disabled={!remote} className="min-w-0 space-y-4">
        <Field label={t(text.url)} hint={maskHint(fields.url)}>
          <Input type="url" required {...bind("url")} placeholder="https://" />
        </Field>
        <SecretRows label={t(text.headers)} {...secrets.headers} />
      </fieldset>
      <fieldset hidden={remote} disabled={remote} className="min-w-0 space-y-4">
        <Field label={t(text.command)}>
          <CodeInput required {...bind("command")} />
        </Field>
        <Field label={t(text.args)} hint={[t(text.argsHint), maskHint(fields.args)].join(" ").trim()}>
          <Textarea spellCheck={false} className="field-sizing-content max-h-48 min-h-16 font-mono" {...bind("args")} />
        </Field>
        <SecretRows label={t(text.env)} {...secrets.env} />
      </fieldset>
    </ConfirmDialog>
  );
}

function LostSecrets({ names }: { names: string[] }): ReactNode {
  const t = useT();
  return (
    <div className="space-y-1.5 wrap-anywhere">
      <p>{t(text.wouldDelete)}</p>
      {names.map((name) => (
        <Checkbox key={name} name="discard" value={name} label={t(text.deleteSecret(name))} />
      ))}
    </div>
  );
}
