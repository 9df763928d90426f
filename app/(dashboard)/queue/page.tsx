import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { QueuePage } from "@/components/work/queue/queue-page";
import { text } from "@/components/work/queue/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <QueuePage />;
}
