"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import type { ReviewProps } from "./review";
import { ReviewDialog } from "./review-dialog";

type CreateReviewProps = Omit<ReviewProps<object>, "request"> & { path: string; body?: object };

/** The review of a change that may create employees, which asks before it uses the id of a removed one. */
export function CreateReview({ path, body, remedy, ...review }: CreateReviewProps): ReactNode {
  const t = useT();
  const [reuse, setReuse] = useState(false);
  return (
    <ReviewDialog
      key={String(reuse)}
      {...review}
      request={{ method: "POST", path, body: { ...body, reuse_id: reuse } }}
      remedy={(error) => (
        <div className="flex flex-wrap gap-2 empty:hidden">
          {error.code === "id_was_removed" && <Button onClick={() => setReuse(true)}>{t(common.reuseIds)}</Button>}
          {remedy?.(error)}
        </div>
      )}
    />
  );
}
