"use client";

import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import type { Text } from "@/lib/common/text";
import type { HistoryEntry } from "@/lib/operations/history/entries";
import { actionText, text, viaText } from "./text";

export function entryHref(id: number | string): string {
  return `/history?change=${encodeURIComponent(id)}`;
}

export function titleOf({ action, undoes }: HistoryEntry): Text {
  return undoes === null ? actionText[action] : text.undid(undoes);
}

/** Who made a change, and through what. */
export function Author({ actor, via }: Pick<HistoryEntry, "actor" | "via">): ReactNode {
  const t = useT();
  if (via === "outside") return <Badge tone="warning">{t(viaText.outside)}</Badge>;
  return <span className="wrap-anywhere">{`${actor} ${t(viaText[via])}`}</span>;
}
