import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ExplainPage } from "@/components/explain/explain-page";
import { text } from "@/components/explain/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <ExplainPage />;
}
