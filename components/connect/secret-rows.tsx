"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { Secret } from "@/lib/home/connect/servers";
import { text } from "./text";

/** A `saved` row has a value on the server, which the browser never gets. */
type Row = { key: number; name: string; value: string; saved: boolean };
type Rows = { rows: Row[]; setRows(rows: Row[]): void };

export function useSecretRows(saved: string[] = []): Rows {
  const [rows, setRows] = useState(rebaseRows([], [], saved));
  return { rows, setRows };
}

/** Moves rows that began as the names `before` onto the names saved `now`. What was typed or removed here stays so. */
export function rebaseRows(rows: Row[], before: string[], now: string[]): Row[] {
  const mine = rows.filter(({ name, value, saved }) => !saved || value !== "" || now.includes(name));
  const added = now.filter((name) => !before.includes(name) && !mine.some((row) => row.name === name));
  return [...mine, ...added.map((name) => ({ name, value: "" }))].map(({ name, value }, key) => ({
    key,
    name,
    value,
    saved: now.includes(name),
  }));
}

export function secretsOf(rows: Row[]): Secret[] {
  return rows.map(({ name, value, saved }) => (saved && value === "" ? { name } : { name, value }));
}

export function SecretRows({ label, rows, setRows }: Rows & { label: string }): ReactNode {
  const t = useT();
  const labelId = useId();
  const change = (row: Row, fields: Partial<Row>): void =>
    setRows(rows.map((each) => (each === row ? { ...row, ...fields } : each)));
  const add = (): void => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1, name: "", value: "", saved: false }]);
  return (
    <div role="group" aria-labelledby={labelId} className="space-y-1.5">
      <div className="flex items-center justify-between">
        <p id={labelId} className="font-medium">
          {label}
        </p>
        <Button size="sm" icon={Plus} onClick={add}>
          {t(common.add)}
        </Button>
      </div>
      {rows.map((row, index) => (
        <div key={row.key} className="grid grid-cols-[1fr_1fr_auto] gap-2">
          <CodeInput
            required
            pattern="[\w.\-]+"
            aria-label={t(text.secretName(index + 1))}
            placeholder={t(common.name)}

            value={row.name}
            readOnly={row.saved}
            onChange={(event) => change(row, { name: event.target.value.trim() })}
          />
          <Input
            type="password"
            autoComplete="new-password"
            aria-label={t(text.secretValue(index + 1))}
            placeholder={t(row.saved ? text.unchangedSecret : text.value)}
            value={row.value}
            onChange={(event) => change(row, { value: event.target.value })}
          />
          <IconButton
            icon={X}
            label={t(text.removeRow(index + 1))}
            onClick={() => setRows(rows.filter((each) => each !== row))}
          />
        </div>
      ))}
      <p className="text-xs text-muted">{t(text.secretsHint)}</p>
    </div>
  );
}
