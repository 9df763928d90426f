import type { ReactNode } from "react";

/** Shown on an employee's page, under the profile. */
export function ConnectionPanels(_props: { agentId: string }): ReactNode {
  return null;
}
