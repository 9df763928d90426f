"use client";

import { createContext, type ReactNode, use, useMemo } from "react";
import type { ReplyOf } from "@/lib/server/api-types";
import { useApi } from "./use-api";

type Session = ReplyOf<"getSession">;
export type Role = "admin" | "auditor" | "manager";

/** Who is signed in. It decides only what is shown: the server checks every request for itself. */
export interface Viewer {
  id: string;
  /** The account's email. */
  name: string;
  role: Role;
  /** The agent that a manager is bound to. */
  agent?: string;
  isAdmin: boolean;
  /** An auditor, who is offered no control that changes anything. */
  readOnly: boolean;
}

const ViewerContext = createContext<Viewer | null>(null);

export function ViewerProvider({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  const latest = useApi("store", "getSession", {}, { initialData: session }).data;
  // Once the session has ended, the next beat of the pulse leads to the sign-in page.
  const { actor } = latest && latest.actor.role !== "nobody" ? latest : session;
  const viewer = useMemo(
    () => ({ ...actor, role: actor.role as Role, isAdmin: actor.role === "admin", readOnly: actor.role === "auditor" }),
    [actor],
  );
  return <ViewerContext value={viewer}>{children}</ViewerContext>;
}

export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("useViewer needs a page under app/(dashboard).");
  return viewer;
}
