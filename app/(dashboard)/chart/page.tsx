import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ChartPage } from "@/components/chart/chart-page";
import { text } from "@/components/chart/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <ChartPage />;
}
