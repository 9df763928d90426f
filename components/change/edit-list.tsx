"use client";

import { Minus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { statusName } from "@/components/agents/text";
import { RuleSentence } from "@/components/guardrails/rule-sentence";
import { Button } from "@/components/ui/button";
import { Code, CodeBlock } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { useT } from "@/components/ui/language";
import type { Text, Translate } from "@/lib/common/text";
import type { Edit, OptionValue, StoredGuardrail, ToolsEdit } from "@/lib/policy/edits";
import { editText as text } from "./edit-text";
import { FieldValue, PairValue, PlacementValue, SettingValue, Swap } from "./edit-values";

const FIRST_SHOWN = 8;
const MORE_SHOWN = 100;
const MARKS = {
  added: <Plus className="mt-0.5 text-success" />,
  removed: <Minus className="mt-0.5 text-warning" />,
  changed: <Pencil className="mt-0.5 p-px text-muted" />,
};

interface Line {
  mark: keyof typeof MARKS;
  label: Text;
  value: ReactNode;
}

function changed<Value>(label: Text, edit: { before: Value; after: Value }, show: (value: Value) => ReactNode): Line {
  return { mark: "changed", label, value: <Swap before={show(edit.before)} after={show(edit.after)} /> };
}

function toolsIn(tools: string[], { field }: ToolsEdit, t: Translate): string {
  return tools.join(", ") || t(field === "allowed_tools" ? text.allTools : text.noTools);
}

function lineOf(edit: Edit, t: Translate): Line {
  const mark = edit.after ? "added" : "removed";
  switch (edit.type) {
    case "setting":
      return changed(text.settings[edit.key], edit, (value) => <SettingValue setting={edit.key} value={value} />);
    case "field":
      return changed(text.fields[edit.field], edit, (value) => <FieldValue field={edit.field} value={value} />);
    case "tools":
      return changed(text.fields[edit.field], edit, (tools) => toolsIn(tools, edit, t));
    case "status":
      return changed(text.fields.status, edit, (status) => t(statusName(status)));
    case "mirror":
      return changed(text.mirror, edit, (placement) => <PlacementValue {...placement} />);
    case "pair":
      return {
        mark,
        label: edit.after ? text.pairAdded : text.pairRemoved,
        value: <PairValue entry={edit.entry} list={edit.list} />,
      };
    case "row": {
      const row = edit.after ?? edit.before;
      return { mark, label: edit.after ? text.rowAdded : text.rowRemoved, value: row && <PlacementValue {...row} /> };
    }
    case "folder": {
      const added = edit.trash ? text.folderRestored : text.folderAdded;
      const removed = edit.trash ? text.folderRemoved : text.folderGone;
      // Someone who has left is shown by id, so that line gives the name.
      const value = edit.after ? <Code>agents/{edit.id}</Code> : edit.before?.display_name;
      return { mark, label: edit.after ? added : removed, value };
    }
    case "guardrail": {
      const { before, after } = edit;
      if (before && after) return changed(text.guardrail, { before, after }, (rule) => <GuardrailValue rule={rule} />);
      const label = after ? text.guardrailAdded : text.guardrailRemoved;
      return { mark, label, value: <GuardrailValue rule={(after ?? before)!} /> };
    }
    case "option": {
      const show = (value: OptionValue | null): string =>
        value === null ? t(text.notSet) : typeof value === "boolean" ? t(value ? text.yes : text.no) : String(value);
      const value = (
        <>
          <Code>{edit.path.join(".")}</Code>
          <Swap before={show(edit.before)} after={show(edit.after)} />
        </>
      );
      return { mark: "changed", label: text.option, value };
    }
    case "secret_option": {
      const how = edit.before && edit.after ? "changed" : mark;
      const value = (
        <>
          <Code>{edit.path.join(".")}</Code>
          <span className="text-muted">{t(text.secret[how])}</span>
        </>
      );
      return { mark: how, label: text.option, value };
    }
    case "policies":
      return { mark: "changed", label: text.policies, value: <PolicyTexts before={edit.before} after={edit.after} /> };
  }
}

function GuardrailValue({ rule }: { rule: StoredGuardrail }): ReactNode {
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <RuleSentence rule={rule} />
      {rule.note && <q className="text-muted">{rule.note}</q>}
    </span>
  );
}

function PolicyTexts(texts: { before: string; after: string }): ReactNode {
  const t = useT();
  return (
    <div className="w-full">
      <Disclosure summary={t(text.showText)}>
        <div className="grid gap-2 sm:grid-cols-2">
          {(["before", "after"] as const).map((side) => (
            <div key={side}>
              <p className="mb-1 text-xs text-muted">{t(text[side])}</p>
              <CodeBlock>{texts[side] || " "}</CodeBlock>
            </div>
          ))}
        </div>
      </Disclosure>
    </div>
  );
}

/** A change in words, one edit to a line. `total` is for a list that the server has cut short. */
export function EditList({ edits, total = edits.length }: { edits: readonly Edit[]; total?: number }): ReactNode {
  const t = useT();
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const shown = edits.slice(0, limit);
  return (
    <ul aria-label={t(text.edits)} className="divide-y rounded-lg border">
      {shown.map((edit, index) => {
        const { mark, label, value } = lineOf(edit, t);
        return (
          <li key={index} className="flex gap-2.5 px-3 py-2">
            {MARKS[mark]}
            <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
              {"id" in edit && <AgentName id={edit.id} badge={false} />}
              <span className="mr-1 rounded bg-sunken px-1.5 text-xs/5 text-muted">{t(label)}</span>
              {value}
            </div>
          </li>
        );
      })}
      {total > shown.length && (
        <li className="flex min-h-9 items-center justify-between px-3 text-muted">
          {t(text.more(total - shown.length))}
          {edits.length > limit && (
            <Button variant="ghost" size="sm" onClick={() => setLimit(limit + MORE_SHOWN)}>
              {t(text.showMore)}
            </Button>
          )}
        </li>
      )}
    </ul>
  );
}
