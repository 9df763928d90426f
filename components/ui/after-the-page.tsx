"use client";

import { type ReactNode, useEffect, useState } from "react";
import { OnDemand } from "./on-demand";

const PAUSE_MS = 300;

/** For a `lazy` part far down a page, which should not compete with the part that people came for. */
export function AfterThePage({ children }: { children: ReactNode }): ReactNode {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), PAUSE_MS);
    return () => clearTimeout(timer);
  }, []);
  return due && <OnDemand>{children}</OnDemand>;
}
