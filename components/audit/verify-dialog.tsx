"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { verifyAudit } from "@/lib/operations/audit/verify-audit";
import type { Reply } from "@/lib/operations/operation";
import { text } from "./text";

const LINES_NAMED = 5;

export function VerifyDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const report = useApi<Reply<typeof verifyAudit>>([], "/api/audit/verify", { gcTime: 0 });
  return (
    <Dialog size="md" title={t(text.verifyTitle)} description={t(text.verifyHint)} onClose={onClose}>
      <QueryBoundary query={report}>
        {({ files }) => (
          <Facts>
            {files.map(({ file, checked, unhashed, skipped, breaks }) => (
              <Fact key={file} label={file}>
                {t(text.checked(checked, unhashed + skipped))}
                <Badge tone={breaks.length > 0 ? "danger" : "success"}>
                  {t(
                    breaks.length > 0
                      ? text.brokenAt(breaks.slice(0, LINES_NAMED).map(({ line }) => line))
                      : text.intact,
                  )}
                </Badge>
              </Fact>
            ))}
          </Facts>
        )}
      </QueryBoundary>
    </Dialog>
  );
}
