import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { SchedulesPage } from "@/components/work/schedules/schedules-page";
import { text } from "@/components/work/schedules/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <SchedulesPage />;
}
