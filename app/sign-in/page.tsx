import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { localPath } from "@/components/sign-in/local-path";
import { SignInPage } from "@/components/sign-in/sign-in-page";
import { text } from "@/components/sign-in/text";
import { currentSession, isPerson } from "../session";
import { titled } from "../titled";

export const generateMetadata = titled(text.signIn);

export default async function Page({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const { actor, needs_setup } = await currentSession();
  const next = localPath((await searchParams).next);
  if (isPerson(actor)) redirect(next);
  return <SignInPage next={next} needsSetup={needs_setup} />;
}
