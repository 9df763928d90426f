import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { ImportPage } from "@/components/import/import-page";
import { text } from "@/components/import/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <ImportPage />;
}
