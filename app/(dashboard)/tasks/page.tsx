import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { TasksPage } from "@/components/work/tasks/tasks-page";
import { text } from "@/components/work/tasks/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <TasksPage />;
}
