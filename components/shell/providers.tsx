"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { createQueryClient } from "@/components/api/query-client";
import { LanguageContext } from "@/components/ui/language";
import { Toaster } from "@/components/ui/toast";
import type { Language } from "@/lib/common/text";

export function Providers({ language, children }: { language: Language; children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  return (
    <LanguageContext value={language}>
      <QueryClientProvider client={queryClient}>
        <NuqsAdapter>{children}</NuqsAdapter>
        <Toaster />
      </QueryClientProvider>
    </LanguageContext>
  );
}
