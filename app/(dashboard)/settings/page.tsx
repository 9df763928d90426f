import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { SettingsPage } from "@/components/settings/settings-page";
import { text } from "@/components/settings/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <SettingsPage />;
}
