import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { GrantsPage } from "@/components/grants/grants-page";
import { text } from "@/components/grants/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <GrantsPage />;
}
