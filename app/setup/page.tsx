import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { SetupPage } from "@/components/sign-in/setup-page";
import { text } from "@/components/sign-in/text";
import { currentSession } from "../session";
import { titled } from "../titled";

export const generateMetadata = titled(text.setup);

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ token?: unknown }>;
}): Promise<ReactNode> {
  const { token } = await searchParams;
  if (!(await currentSession()).needs_setup || typeof token !== "string") redirect("/sign-in");
  return <SetupPage token={token} />;
}
