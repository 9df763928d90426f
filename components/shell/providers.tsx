"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { type ReactNode, useState } from "react";
import { createQueryClient } from "@/components/api/query-client";
import { installRoutes } from "@/components/api/routes";
import { LanguageContext } from "@/components/ui/language";
import { Toaster } from "@/components/ui/toast";
import type { Language } from "@/lib/common/text";
import type { Routes } from "@/lib/server/api-types";

interface ProvidersProps {
  language: Language;
  routes: Routes;
  children: ReactNode;
}

export function Providers({ language, routes, children }: ProvidersProps): ReactNode {
  installRoutes(routes);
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
