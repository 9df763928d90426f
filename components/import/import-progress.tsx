"use client";

import { useIsMutating, useQuery } from "@tanstack/react-query";
import { type ReactNode, useId } from "react";
import { api } from "@/components/api/client";
import { useT } from "@/components/ui/language";
import type { Reply } from "@/lib/core/operation";
import type { getImportProgress } from "@/lib/operations/import/import-csv";
import { text } from "./text";

const POLL_MS = 300;

/** A bar for as long as the review dialog around it is saving. */
export function ImportProgress(): ReactNode {
  return useIsMutating() > 0 && <Bar />;
}

function Bar(): ReactNode {
  const t = useT();
  const { data } = useQuery({
    queryKey: ["import-progress", useId()],
    queryFn: () => api.getImportProgress(),
    // Once the last file is written there is no progress to report, and the bar stays where it was.
    structuralSharing: (last, next) => ((next as Reply<typeof getImportProgress>).progress ? next : (last ?? next)),
    refetchInterval: POLL_MS,
    gcTime: 0,
    meta: { frozen: true },
  });
  const progress = data?.progress;
  return (
    <div className="sticky -top-1 z-20 space-y-1 bg-raised py-2">
      <progress
        aria-label={t(text.importing)}
        value={progress?.done}
        max={progress?.total}
        className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-hover [&::-moz-progress-bar]:bg-accent-solid [&::-webkit-progress-bar]:bg-hover [&::-webkit-progress-value]:bg-accent-solid"
      />
      <p className="text-xs text-muted tabular-nums">
        {t(progress ? text.written(progress.done, progress.total) : text.preparing)}
      </p>
    </div>
  );
}
