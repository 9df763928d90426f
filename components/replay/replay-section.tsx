import type { ReactNode } from "react";
import type { Preview } from "@/lib/operations/changes/preview";

/** Shown under the impact in the review dialog. */
export function ReplaySection(_props: { preview: Preview }): ReactNode {
  return null;
}
