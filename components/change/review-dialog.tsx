"use client";

import { lazy, type ReactNode } from "react";
import { OnDemand } from "@/components/ui/on-demand";
import type { ReviewProps } from "./review";

const Review = lazy(() => import("./review")) as <Reply>(props: ReviewProps<Reply>) => ReactNode;

/** The one way that a page changes the org or its rules: a dry run, what it found, then the save. Mount it to open it. */
export function ReviewDialog<Reply = object>(props: ReviewProps<Reply>): ReactNode {
  return (
    <OnDemand>
      <Review {...props} />
    </OnDemand>
  );
}
