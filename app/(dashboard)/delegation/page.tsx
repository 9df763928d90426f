import type { ReactNode } from "react";
import { preloadApi } from "@/app/preload-api";
import { titled } from "@/app/titled";
import { DelegationPage } from "@/components/delegation/delegation-page";
import { text } from "@/components/delegation/text";

export const generateMetadata = titled(text.title);

export default async function Page(): Promise<ReactNode> {
  await preloadApi("/api/delegation");
  return <DelegationPage />;
}
