import type { ReactNode } from "react";
import { titled } from "@/app/titled";
import { AccountsPage } from "@/components/accounts/accounts-page";
import { text } from "@/components/accounts/text";

export const generateMetadata = titled(text.title);

export default function Page(): ReactNode {
  return <AccountsPage />;
}
