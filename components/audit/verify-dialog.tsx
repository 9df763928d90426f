"use client";

import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { api } from "@/components/api/client";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { ChainReport } from "@/lib/audit/chain";
import type { Text } from "@/lib/common/text";
import { verifyInSteps } from "@/lib/common/verify-in-steps";
import type { DescribedLoss } from "@/lib/operations/audit/losses";
import { Losses } from "./losses";
import { text } from "./text";

const LINES_NAMED = 5;

export function VerifyDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [progress, setProgress] = useState<number>();
  const report = useQuery({
    queryKey: ["audit-verify"],
    queryFn: ({ signal }) => verifyInSteps((from) => api.verifyAudit({ from }, signal), setProgress),
    gcTime: 0,
    meta: { frozen: true },
  });
  return (
    <Dialog size="md" title={t(text.verifyTitle)} description={t(text.verifyHint)} onClose={onClose}>
      {report.isPending && progress !== undefined ? (
        <label className="flex items-center gap-3 text-sm text-muted">
          {t(text.verifying)}
          <progress value={progress} className="h-3 min-w-0 flex-1" />
        </label>
      ) : (
        <QueryBoundary query={report}>
          {({ files, losses }) => (
            <div className="space-y-3">
              <Losses losses={losses} />
              <Facts>
                {files.map((chain) => {
                  const fault = faultOf(chain, losses);
                  return (
                    <Fact key={chain.file} label={chain.file}>
                      {t(text.checked(chain.checked, chain.unhashed + chain.skipped))}
                      <Badge tone={fault ? "danger" : "success"}>{t(fault ?? text.intact)}</Badge>
                    </Fact>
                  );
                })}
              </Facts>
            </div>
          )}
        </QueryBoundary>
      )}
    </Dialog>
  );
}

function faultOf({ file, breaks, damage }: ChainReport, losses: DescribedLoss[]): Text | undefined {
  if (breaks.length > 0) return text.brokenAt(breaks.slice(0, LINES_NAMED).map(({ line }) => line));
  if (damage) return text.damaged;
  return losses.some((loss) => loss.file === file) ? text.endChanged : undefined;
}
