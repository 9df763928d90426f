import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { ViewerProvider } from "@/components/api/viewer";
import { Shell } from "@/components/shell/shell";
import { bridge } from "@/lib/server/bridge";
import { preloadApi } from "../preload-api";
import { currentSession, isPerson } from "../session";

export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const session = await currentSession();
  const asked = await headers();
  // Next does not tell a layout which page was asked for, so the server does.
  if (!isPerson(session.actor)) redirect(withQuery("/sign-in", { next: asked.get("x-orgate-url") }));

  await preloadApi("/api/agents");
  return (
    <ViewerProvider session={session}>
      <Shell pulse={await bridge().ask("getPulse", asked)}>{children}</Shell>
    </ViewerProvider>
  );
}
