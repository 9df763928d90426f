import { headers } from "next/headers";
import { cache } from "react";
import type { Actor } from "@/lib/core/actor";
import { bridge } from "@/lib/server/bridge";

/** Who is asking for the page being drawn. */
export const currentSession = cache(async () => {
  // First, because reading the headers is what keeps Next from drawing the page at build time, with no server.
  const asked = await headers();
  return bridge().ask("getSession", asked);
});

/** Only people have pages. An agent's or a service's token does not open them. */
export function isPerson({ role }: Actor): boolean {
  return role === "admin" || role === "auditor" || role === "manager";
}
