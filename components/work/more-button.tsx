"use client";

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { workText } from "./text";

export function MoreButton({ pages }: { pages: UseInfiniteQueryResult<unknown> }): ReactNode {
  const t = useT();
  return (
    pages.hasNextPage && (
      <Button
        variant="ghost"
        className="w-full"
        pending={pages.isFetchingNextPage}
        onClick={() => pages.fetchNextPage()}
      >
        {t(workText.showMore)}
      </Button>
    )
  );
}
