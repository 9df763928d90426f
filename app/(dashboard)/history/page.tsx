import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { HistoryPage } from "@/components/history/history-page";
import { text } from "@/components/history/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <HistoryPage />;
}
