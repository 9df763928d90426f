import type { ReactNode } from "react";

/** Shown under the pairs on the delegation page. */
export function PairReview(): ReactNode {
  return null;
}
