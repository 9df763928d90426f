"use client";

import type { ReactNode } from "react";
import { useAgent } from "@/components/agents/directory";
import { hasCode, withQuery } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import type { WorkItem } from "@/lib/operations/work/queue/show-work";
import { DENY_REASONS } from "@/lib/policy/decide";
import { workText } from "./text";

type Grounds = Pick<WorkItem, "message" | "reason" | "sender" | "target">;

/** Why work was refused, failed or waits. When the decision said no, it links to that decision. */
export function Why({ message, reason, sender, target, newTab }: Grounds & { newTab?: boolean }): ReactNode {
  const t = useT();
  const fromEmployee = useAgent(sender ?? "").agent !== undefined;
  // A manager can ask only about employees, and not about a system sender.
  const mayAsk = useViewer().role !== "manager" || fromEmployee;
  const explainable = mayAsk && sender && target && DENY_REASONS.some((denial) => denial === reason);
  return (
    <>
      {message}{" "}
      {explainable && (
        <Link
          href={withQuery("/explain", { from: sender, to: target })}
          target={newTab ? "_blank" : undefined}
          className="link"
        >
          {t(workText.explain)}
        </Link>
      )}
    </>
  );
}

/** A form's error. Its link opens a new tab, so that what was typed stays. */
export function FormError({ error }: { error: Error | null }): ReactNode {
  if (!hasCode(error, "delegation_denied")) return <ErrorCallout error={error} />;
  return (
    <Callout tone="danger">
      <Why {...(error.details as Grounds)} message={error.message} newTab />
    </Callout>
  );
}
