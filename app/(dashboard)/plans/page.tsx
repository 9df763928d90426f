import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { PlansPage } from "@/components/work/plans/plans-page";
import { text } from "@/components/work/plans/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <PlansPage />;
}
