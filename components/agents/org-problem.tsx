"use client";

import type { ReactNode } from "react";
import { useViewer } from "@/components/api/viewer";
import { VanishedNotice } from "@/components/doctor/vanished-notice";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { useDirectory } from "./directory";
import { text } from "./text";

/** Says why managers and departments are missing, or else what has vanished, and leads an admin to the repair. */
export function OrgProblem(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const problem = useDirectory().data?.problem;
  if (!problem) return <VanishedNotice />;
  const repair = isAdmin && (
    <ButtonLink href="/doctor" size="sm">
      {t(text.openDoctor)}
    </ButtonLink>
  );
  return (
    <Callout tone="danger" title={t(text.orgBroken)} action={repair}>
      {problem.message} {t(text.deniedMeanwhile)}
    </Callout>
  );
}
