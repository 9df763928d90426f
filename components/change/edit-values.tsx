"use client";

import { ArrowLeftRight, ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { text as agentText } from "@/components/agents/text";
import { policyText } from "@/components/delegation/policy-text";
import { Code } from "@/components/ui/code";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import type { FieldEdit } from "@/lib/policy/edits";
import type { Placement } from "@/lib/policy/org";
import { type Json, type PairList, readPair, readPolicy, type Setting } from "@/lib/policy/rules";
import { editText as text } from "./edit-text";

export function Arrow({ both = false, label }: { both?: boolean; label: string }): ReactNode {
  const Icon = both ? ArrowLeftRight : ArrowRight;
  return <Icon role="img" aria-label={label} className="size-3.5 text-muted" />;
}

export function Swap({ before, after }: { before: ReactNode; after: ReactNode }): ReactNode {
  const t = useT();
  return (
    <>
      <span className="flex min-w-0 flex-wrap items-center gap-1.5 text-muted">{before}</span>
      <Arrow label={t(text.becomes)} />
      {after}
    </>
  );
}

export function SettingValue({ setting, value }: { setting: Setting; value: Json }): ReactNode {
  const t = useT();
  const policy = setting === "policy" && readPolicy(value);
  if (policy) return t(policyText[policy].name);
  if (value === null) return t(text.notSet);
  if (setting !== "policy" && typeof value === "boolean") return t(value ? text.yes : text.no);
  return <Code>{JSON.stringify(value)}</Code>;
}

export function FieldValue({ field, value }: { field: FieldEdit["field"]; value: string }): ReactNode {
  const t = useT();
  if (field === "department") return <DepartmentBadge department={value} />;
  if (field === "display_name" || field === "description") return value || t(text.notSet);
  return value ? <AgentName id={value} badge={false} /> : t(agentText.noManager);
}

export function PlacementValue({ reports_to, department }: Placement): ReactNode {
  const t = useT();
  return (
    <>
      {reports_to && <span className="text-muted">{t(text.under)}</span>}
      <FieldValue field="reports_to" value={reports_to} />
      <DepartmentBadge department={department} />
    </>
  );
}

export function PairValue({ entry, list = "allow" }: { entry: Json; list?: PairList }): ReactNode {
  const t = useT();
  const pair = readPair(entry);
  if (!pair) return <Code>{JSON.stringify(entry)}</Code>;
  return (
    <>
      <AgentName id={pair[0]} />
      <Arrow both={list === "allow"} label={t(list === "allow" ? text.bothWays : text.oneWay)} />
      <AgentName id={pair[1]} />
    </>
  );
}
