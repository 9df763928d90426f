"use client";

import { Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { AgentPicker } from "@/components/agents/agent-picker";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { EmptyLine } from "@/components/ui/empty-line";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { SettingField, SettingKey } from "@/lib/home/setting-fields";
import { type Draft, pathOf } from "./draft";
import { SettingInput } from "./setting-input";
import { labels, text } from "./text";

interface NamedTablesProps {
  table: SettingKey;
  fields: SettingField[];
  draft: Draft;
}

/** The tables of one kind, such as every `[tools.<name>]`. */
export function NamedTables({ table, fields, draft }: NamedTablesProps): ReactNode {
  const t = useT();
  const [typed, setTyped] = useState("");
  const namesIn = (paths: string[][]): string[] => paths.filter(([kind]) => kind === table).map(([, name]) => name!);
  const withSecrets = namesIn(draft.saved.secrets);
  const names = [...new Set([...withSecrets, ...namesIn([...draft.values.keys()].map(pathOf))])];
  const pathIn = (name: string, { path }: SettingField): string[] => [table, name, path.at(-1)!];
  const setAll = (name: string, after: "" | null): void =>
    draft.change(fields.map((field) => ({ path: pathIn(name, field), after })));
  const mayAdd = !draft.readOnly && !fields.some(({ kind, required }) => kind === "secret" && required);
  const isNew = typed.trim() !== "" && !names.includes(typed.trim());
  const { hint } = labels[table];

  function add(): void {
    if (!isNew) return;
    setAll(typed.trim(), "");
    setTyped("");
  }

  return (
    <Section title={t(labels[table])} description={hint && t(hint)}>
      {names.length === 0 ? (
        <EmptyLine>{t(text.none)}</EmptyLine>
      ) : (
        <Card className="divide-y">
          {names.map((name) => (
            <div key={name} role="group" aria-label={name} className="space-y-2 px-4 pt-2 pb-4">
              <div className="flex min-h-8 items-center justify-between gap-2 wrap-anywhere">
                {table === "agents" ? <AgentName id={name} /> : <Code>{name}</Code>}
                {!draft.readOnly && !withSecrets.includes(name) && (
                  <IconButton icon={Trash2} label={t(text.remove(name))} onClick={() => setAll(name, null)} />
                )}
              </div>
              <div className="grid items-end gap-4 sm:grid-cols-3">
                {fields.map((field) => (
                  <SettingInput key={field.key} field={field} path={pathIn(name, field)} draft={draft} />
                ))}
              </div>
            </div>
          ))}
        </Card>
      )}
      {mayAdd && (
        <div className="flex max-w-sm items-end gap-2">
          <Field className="flex-1" label={t(table === "agents" ? text.employee : text.name)}>
            {table === "agents" ? (
              <AgentPicker value={typed} onChange={setTyped} />
            ) : (
              <Input
                value={typed}
                onChange={({ target }) => setTyped(target.value)}
                onKeyDown={(event) => {
                  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
                  event.preventDefault();
                  add();
                }}
              />
            )}
          </Field>
          <Button icon={Plus} disabledReason={!isNew && t(text.nameFirst)} onClick={add}>
            {t(text.add)}
          </Button>
        </div>
      )}
    </Section>
  );
}
