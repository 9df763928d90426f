"use client";

import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./button";
import { common } from "./common-text";
import { useT } from "./language";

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
        {t(common.showMore)}
      </Button>
    )
  );
}
