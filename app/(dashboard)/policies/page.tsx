import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { PoliciesPage } from "@/components/policies/policies-page";
import { text } from "@/components/policies/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <PoliciesPage />;
}
