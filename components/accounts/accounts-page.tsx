"use client";

import type { ReactNode } from "react";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { PeopleSection } from "./people-section";
import { text } from "./text";
import { TokensSection } from "./tokens-section";

export function AccountsPage(): ReactNode {
  const t = useT();
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} />
      <PeopleSection />
      <TokensSection />
    </>
  );
}
