import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { DirectoryPage } from "@/components/agents/directory-page/directory-page";
import { text } from "@/components/agents/directory-page/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <DirectoryPage />;
}
