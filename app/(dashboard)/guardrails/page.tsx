import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { GuardrailsPage } from "@/components/guardrails/guardrails-page";
import { text } from "@/components/guardrails/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <GuardrailsPage />;
}
