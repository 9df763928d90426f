"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { text } from "./text";
import type { RunnerSummary } from "./use-dispatch-status";

export function RunnerBadge({ kind, sandbox }: Pick<RunnerSummary, "kind" | "sandbox">): ReactNode {
  const t = useT();
  if (kind !== "command") return <Badge tone="neutral">{t(kind === "a2a" ? text.remote : text.inbox)}</Badge>;
  return <Badge tone={sandbox ? "success" : "danger"}>{t(sandbox ? text.confined : text.unconfined)}</Badge>;
}
