import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { MatrixPage } from "@/components/matrix/matrix-page";
import { text } from "@/components/matrix/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <MatrixPage />;
}
