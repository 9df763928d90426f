"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { ChainReport } from "@/lib/audit/chain";
import type { Text } from "@/lib/common/text";
import type { DescribedLoss } from "@/lib/operations/audit/losses";
import { Losses } from "./losses";
import { text } from "./text";

const LINES_NAMED = 5;

export function VerifyDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const report = useApi([], "verifyAudit", {}, { gcTime: 0 });
  return (
    <Dialog size="md" title={t(text.verifyTitle)} description={t(text.verifyHint)} onClose={onClose}>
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
    </Dialog>
  );
}

function faultOf({ file, breaks, damage }: ChainReport, losses: DescribedLoss[]): Text | undefined {
  if (breaks.length > 0) return text.brokenAt(breaks.slice(0, LINES_NAMED).map(({ line }) => line));
  if (damage) return text.damaged;
  return losses.some((loss) => loss.file === file) ? text.endChanged : undefined;
}
