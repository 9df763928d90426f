"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { useT } from "./language";
import { text } from "./text";

export function Loading(): ReactNode {
  const t = useT();
  return (
    // It pulses only if the wait is long, since drawing those frames slows a page that is about to be ready.
    <div aria-busy className="relative animate-pulse space-y-2 [animation-delay:1s]">
      <span className="sr-only">{t(text.loading)}</span>
      <div className="h-9 rounded-md bg-sunken" />
      <div className="h-9 rounded-md bg-sunken" />
      <div className="h-9 w-2/3 rounded-md bg-sunken" />
    </div>
  );
}

interface QueryBoundaryProps<Data> {
  query: { data: Data | undefined; error: Error | null; isFetching: boolean; refetch(): unknown };
  children(data: Data): ReactNode;
}

/** Draws its children only with data. When a refresh fails they stay, drafts and all, under the error. */
export function QueryBoundary<Data>({ query, children }: QueryBoundaryProps<Data>): ReactNode {
  const t = useT();
  return (
    <>
      {query.error && (
        <Callout
          tone="danger"
          title={t(text.loadFailed)}
          action={
            <Button size="sm" pending={query.isFetching} onClick={() => query.refetch()}>
              {t(text.retry)}
            </Button>
          }
        >
          {query.error.message}
        </Callout>
      )}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}
