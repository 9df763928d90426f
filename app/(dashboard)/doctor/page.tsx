import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { DoctorPage } from "@/components/doctor/doctor-page";
import { text } from "@/components/doctor/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <DoctorPage />;
}
