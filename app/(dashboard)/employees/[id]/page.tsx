import type { Metadata } from "next";
import type { ReactNode } from "react";
import { idOfSegment } from "@/components/agents/directory";
import { EmployeePage } from "@/components/agents/employee-page/employee-page";

type Props = { params: Promise<{ id: string }> };

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: idOfSegment((await params).id) };
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  return <EmployeePage id={idOfSegment((await params).id)} />;
}
