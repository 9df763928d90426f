"use client";

import type { ReactNode } from "react";
import { useAgent } from "@/components/agents/directory";
import { hasCode } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { ExplainLink } from "@/components/explain/explain-link";
import type { WorkItem } from "@/lib/operations/work/show-work";
import { DENY_REASONS } from "@/lib/policy/decide";

type Grounds = Pick<WorkItem, "message" | "reason" | "sender" | "target">;

/** Why work was refused, failed or waits. When the decision said no, it links to that decision. */
export function Why({ message, reason, sender, target, newTab }: Grounds & { newTab?: boolean }): ReactNode {
  const fromEmployee = useAgent(sender ?? "").agent !== undefined;
  // A manager can ask only about employees, and not about a system sender.
  const mayAsk = useViewer().role !== "manager" || fromEmployee;
  const explainable = mayAsk && sender && target && DENY_REASONS.some((denial) => denial === reason);
  return (
    <>
      {message} {explainable && <ExplainLink from={sender} to={target} newTab={newTab} />}
    </>
  );
}

/** A refusal in a dialog. A denial links to its explanation in a new tab, so that what was typed stays. */
export function showRefusal(error: Error): ReactNode {
  if (!hasCode(error, "delegation_denied")) return error.message;
  return <Why {...(error.details as Grounds)} message={error.message} newTab />;
}
