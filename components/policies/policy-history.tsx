"use client";

import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { Author } from "@/components/history/entry-heading";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import { EmptyLine } from "@/components/ui/empty-line";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import type { Via } from "@/lib/core/operation";
import type { Reply } from "@/lib/core/operation";
import type { listPolicyVersions } from "@/lib/operations/grants/policies";
import { text } from "./text";

type Versions = Reply<typeof listPolicyVersions>;

interface PolicyHistoryProps {
  saved: string;
  hasDraft: boolean;
  /** Left out for those who may not edit. */
  onLoad?(text: string): void;
}

export function PolicyHistory({ saved, hasDraft, onLoad }: PolicyHistoryProps): ReactNode {
  const t = useT();
  const versions = useApi("store", "listPolicyVersions");
  const [shown, setShown] = useState<Versions["items"][number]>();

  function load(): void {
    onLoad?.(shown!.text);
    setShown(undefined);
  }

  return (
    <Section title={t(text.history)}>
      <QueryBoundary query={versions}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyLine>{t(text.noHistory)}</EmptyLine>
          ) : (
            <ul className="divide-y rounded-lg border">
              {items.map((version, index) => (
                <li key={version.id} className="flex min-h-11 items-center gap-3 px-3 py-1.5">
                  <p className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 wrap-anywhere text-muted">
                    <Author actor={version.actor} via={version.via as Via} />
                    <Time value={version.at} />
                    {version.note && <span className="text-ink">{version.note}</span>}
                  </p>
                  {index === 0 && version.text === saved ? (
                    <Badge>{t(text.current)}</Badge>
                  ) : (
                    <Button size="sm" onClick={() => setShown(version)}>
                      {t(text.view)}
                    </Button>
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </QueryBoundary>
      {shown && (
        <Dialog
          size="lg"
          title={t(text.version)}
          description={<Time exact value={shown.at} />}
          onClose={() => setShown(undefined)}
          footer={
            onLoad && (
              <>
                {hasDraft && <p className="mr-auto self-center text-warning">{t(text.replacesDraft)}</p>}
                <Button variant="primary" onClick={load}>
                  {t(text.load)}
                </Button>
              </>
            )
          }
        >
          {shown.text ? <CodeBlock>{shown.text}</CodeBlock> : <p className="text-muted">{t(text.emptyFile)}</p>}
        </Dialog>
      )}
    </Section>
  );
}
