import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AuditPage } from "@/components/audit/audit-page";
import { text } from "@/components/audit/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <AuditPage />;
}
