import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { OverviewPage } from "@/components/overview/overview-page";
import { text } from "@/components/overview/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <OverviewPage />;
}
