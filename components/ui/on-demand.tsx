"use client";

import { type ReactNode, Suspense, useDeferredValue } from "react";

/**
 * Mounts a `lazy` component as soon as its code arrives. A plain `Suspense` holds its fallback for 300 ms,
 * which is long enough to lose the first keys typed into a picker.
 */
export function OnDemand({ children }: { children: ReactNode }): ReactNode {
  const mounted = useDeferredValue(true, false);
  return <Suspense>{mounted && children}</Suspense>;
}
