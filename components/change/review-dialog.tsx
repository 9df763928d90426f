"use client";

import { lazy, type ReactNode } from "react";
import { OnDemand } from "@/components/ui/on-demand";
import type { ChangeName } from "@/lib/server/api-types";
import type { ReviewProps } from "./review";

const Review = lazy(() => import("./review")) as <Name extends ChangeName>(props: ReviewProps<Name>) => ReactNode;

/** The one way that a page changes the org or its rules: a dry run, what it found, then the save. Mount it to open it. */
export function ReviewDialog<Name extends ChangeName>(props: ReviewProps<Name>): ReactNode {
  return (
    <OnDemand>
      <Review {...props} />
    </OnDemand>
  );
}
