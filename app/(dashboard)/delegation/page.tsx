import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { DelegationPage } from "@/components/delegation/delegation-page";
import { text } from "@/components/delegation/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <DelegationPage />;
}
