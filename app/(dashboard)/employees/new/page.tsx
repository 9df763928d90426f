import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { NewEmployeePage } from "@/components/agents/employee-page/new-employee-page";
import { text } from "@/components/agents/employee-page/text";

export const generateMetadata = titled(text.add);

export default function Page(): ReactNode {
  return <NewEmployeePage />;
}
