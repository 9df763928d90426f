"use client";

import { X } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { AgentPicker } from "@/components/agents/agent-picker";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { DEFAULT_TARGET, EVERY_AGENT } from "@/lib/policy/ids";
import { text } from "./text";

const SHOWN = 3;

/** Whom an A2A token may send to, in a list of tokens. */
export function TokenReach({ reaches }: { reaches: string[] }): ReactNode {
  const t = useT();
  return (
    <div className="flex w-full min-w-0 flex-wrap items-center gap-x-2 pb-1 text-xs" title={reaches.join(", ")}>
      <span className="text-muted">{t(text.reaches)}</span>
      {reaches.length === 0 && t(text.reachesNobody)}
      {reaches.slice(0, SHOWN).map((id) => (
        <Reached key={id} id={id} />
      ))}
      {reaches.length > SHOWN && `+${reaches.length - SHOWN}`}
    </div>
  );
}

function Reached({ id }: { id: string }): ReactNode {
  const t = useT();
  if (id === EVERY_AGENT) return <Badge tone="warning">{t(text.everyEmployee)}</Badge>;
  return id === DEFAULT_TARGET ? t(text.mainEmployee) : <AgentName id={id} link badge={false} />;
}

export function TokenReachField({ value, onChange }: { value: string[]; onChange(value: string[]): void }): ReactNode {
  const t = useT();
  const kind = value.find((id) => id === DEFAULT_TARGET || id === EVERY_AGENT) ?? "";
  return (
    <div className="space-y-2">
      <Field label={t(text.reaches)} hint={t(text.reachHint)}>
        <Select value={kind} onChange={({ target }) => onChange(target.value ? [target.value] : [])}>
          <option value={DEFAULT_TARGET}>{t(text.mainEmployee)}</option>
          <option value="">{t(text.chosenEmployees)}</option>
          <option value={EVERY_AGENT}>{t(text.everyEmployee)}</option>
        </Select>
      </Field>
      {!kind && (
        <>
          <ul>
            {value.map((id) => (
              <li key={id} className="flex items-center justify-between gap-2">
                <AgentName id={id} />
                <IconButton
                  icon={X}
                  label={t(text.dropReached(id))}
                  onClick={() => onChange(value.filter((other) => other !== id))}
                />
              </li>
            ))}
          </ul>
          <AgentPicker
            value=""
            label={t(text.addReached)}
            placeholder={t(text.addReached)}
            filter={({ id }) => !value.includes(id)}
            onChange={(id) => onChange([...value, id])}
          />
        </>
      )}
    </div>
  );
}
