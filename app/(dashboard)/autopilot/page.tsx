import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AutopilotPage } from "@/components/work/autopilot/autopilot-page";
import { text } from "@/components/work/autopilot/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <AutopilotPage />;
}
