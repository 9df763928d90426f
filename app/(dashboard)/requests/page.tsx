import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { RequestsPage } from "@/components/requests/requests-page";
import { text } from "@/components/requests/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <RequestsPage />;
}
