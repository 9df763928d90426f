"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { useDirectory } from "../directory";
import { FirstRun } from "./first-run";
import { Listing } from "./listing";
import { text } from "./text";

export function DirectoryPage(): ReactNode {
  const t = useT();
  const { isAdmin, readOnly } = useViewer();
  const directory = useDirectory();
  const { agents = [], departments, problem } = directory.data ?? {};
  const mayAdd = !readOnly && !problem && agents.length > 0;
  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={agents.length > 0 && t(text.summary(agents.length, departments?.size ?? 0))}
        actions={
          mayAdd && (
            <ButtonLink href="/employees/new" variant="primary" icon={Plus}>
              {t(text.add)}
            </ButtonLink>
          )
        }
      />
      {problem && (
        <Callout
          tone="danger"
          title={t(text.orgBroken)}
          action={
            isAdmin && (
              <ButtonLink href="/doctor" size="sm">
                {t(text.openDoctor)}
              </ButtonLink>
            )
          }
        >
          {problem.message}
        </Callout>
      )}
      <QueryBoundary query={directory}>
        {(loaded) => (agents.length > 0 ? <Listing directory={loaded} /> : !problem && <FirstRun />)}
      </QueryBoundary>
    </>
  );
}
