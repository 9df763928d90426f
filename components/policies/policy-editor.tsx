"use client";

import { clsx } from "clsx";
import { CircleAlert, TriangleAlert } from "lucide-react";
import { type ReactNode, useId, useRef } from "react";
import { Badge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import type { PolicyReport } from "@/lib/operations/grants/policies";
import { text } from "./text";

const LINE_REM = 1.25;
const FEWEST_LINES = 16;
const EXAMPLE = `@id("sales-reads-customer-documents")
permit (
  principal in Department::"sales",
  action == Action::"documents.read",
  resource in CustomerDocs::"CustCo"
);`;

interface PolicyEditorProps {
  value: string;
  report: PolicyReport;
  readOnly: boolean;
  onChange(value: string): void;
}

/** A text area as tall as its text, so that the line numbers and marks beside it need no scrolling of their own. */
export function PolicyEditor({ value, report, readOnly, onChange }: PolicyEditorProps): ReactNode {
  const t = useT();
  const area = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const lines = value.split("\n");
  const { problems, warnings, policies } = report;
  const findings = [...problems, ...warnings.map((warning) => ({ ...warning, column: 1 }))];
  const isBroken = problems.length > 0;
  const permits = policies.filter(({ effect }) => effect === "permit").length;
  const Icon = isBroken ? CircleAlert : TriangleAlert;

  function goTo(line: number, column: number): void {
    const offset = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
    area.current!.setSelectionRange(offset, offset);
    area.current!.focus();
  }

  return (
    <div className="overflow-hidden rounded-lg border border-line-strong bg-surface has-[textarea:focus]:border-accent">
      <div className="flex h-9 items-center justify-between gap-3 border-b bg-canvas px-3 text-xs text-muted">
        <span className="font-mono">orgate/policies.cedar</span>
        {isBroken ? (
          <Badge tone="danger">{t(text.errors(problems.length))}</Badge>
        ) : (
          t(text.summary(permits, policies.length - permits))
        )}
      </div>
      <div className="max-h-[60vh] overflow-y-auto">
        <div className="relative flex font-mono text-xs/5">
          {[...new Set(findings.map(({ line }) => line))].map((line) => (
            <div
              key={line}
              className={clsx("absolute inset-x-0 mt-2 h-5", isBroken ? "bg-danger-soft" : "bg-warning-soft")}
              style={{ top: `${(Math.min(line, lines.length) - 1) * LINE_REM}rem` }}
            />
          ))}
          <pre aria-hidden className="relative min-w-10 border-r p-2 text-right text-muted select-none">
            {lines.map((_, index) => index + 1).join("\n")}
          </pre>
          <textarea
            ref={area}
            aria-label={t(text.editor)}
            aria-invalid={isBroken}
            aria-describedby={listId}
            value={value}
            placeholder={readOnly ? undefined : `// ${t(text.example)}\n${EXAMPLE}`}
            readOnly={readOnly}
            onChange={(event) => onChange(event.target.value)}
            rows={Math.max(FEWEST_LINES, lines.length + 1)}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            className="relative min-w-0 flex-1 resize-none overflow-y-hidden bg-transparent px-3 py-2 outline-none"
          />
        </div>
      </div>
      <ul id={listId} aria-label={t(text.findings)} aria-live="polite" className="max-h-48 overflow-y-auto">
        {findings.map(({ line, column, message }, index) => (
          <li key={index} className="border-t">
            <button
              type="button"
              onClick={() => goTo(line, column)}
              className="flex w-full gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-canvas"
            >
              <Icon className={clsx("mt-0.5", isBroken ? "text-danger" : "text-warning")} />
              <span className="font-medium whitespace-nowrap">{t(text.line(line))}</span>{" "}
              <span className="min-w-0 text-muted wrap-anywhere">{withCode(message)}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Cedar puts tokens between backticks. */
function withCode(message: string): ReactNode {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}
