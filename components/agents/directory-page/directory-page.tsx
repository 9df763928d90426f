"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { ButtonLink } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { useDirectory } from "../directory";
import { OrgProblem } from "../org-problem";
import { FirstRun } from "./first-run";
import { Listing } from "./listing";
import { text } from "./text";

export function DirectoryPage(): ReactNode {
  const t = useT();
  const { readOnly } = useViewer();
  const directory = useDirectory();
  const { agents = [], departments, problem } = directory.data ?? {};
  const mayAdd = !readOnly && !problem && agents.length > 0;
  return (
    <>
      <PageHeader
        title={t(text.title)}
        description={!problem && agents.length > 0 && t(text.summary(agents.length, departments?.size ?? 0))}
        actions={
          mayAdd && (
            <ButtonLink href="/employees/new" variant="primary" icon={Plus}>
              {t(text.add)}
            </ButtonLink>
          )
        }
      />
      <OrgProblem />
      <QueryBoundary query={directory}>
        {(loaded) => (agents.length > 0 ? <Listing directory={loaded} /> : !problem && <FirstRun />)}
      </QueryBoundary>
    </>
  );
}
