"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import type { ReviewProps } from "./review";
import { ReviewDialog } from "./review-dialog";

type CreateReviewProps = ReviewProps<"createAgent" | "deployTeam" | "addTeamMember" | "approveRequest">;

/** The review of a change that may create employees, which asks before it uses the id of a removed one. */
export function CreateReview({ request, remedy, ...review }: CreateReviewProps): ReactNode {
  const t = useT();
  const [reuse, setReuse] = useState(false);
  return (
    <ReviewDialog
      key={String(reuse)}
      {...review}
      request={{ ...request, input: { ...request.input, reuse_id: reuse } } as typeof request}
      remedy={(error) => (
        <div className="flex flex-wrap gap-2 empty:hidden">
          {error.code === "id_was_removed" && <Button onClick={() => setReuse(true)}>{t(common.reuseIds)}</Button>}
          {remedy?.(error)}
        </div>
      )}
    />
  );
}
