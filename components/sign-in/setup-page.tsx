"use client";

import type { ReactNode } from "react";
import { NewPasswordField } from "@/components/accounts/new-password-field";
import { api } from "@/components/api/client";
import { useT } from "@/components/ui/language";
import { CredentialsForm } from "./credentials-form";
import { Frame } from "./frame";
import { text } from "./text";

export function SetupPage({ token }: { token: string }): ReactNode {
  const t = useT();
  return (
    <Frame title={t(text.setup)} description={t(text.setupHint)}>
      <CredentialsForm
        onSubmit={(credentials) => api.createFirstAdmin({ ...credentials, token })}
        next="/"
        submitLabel={t(text.create)}
      >
        <NewPasswordField label={t(text.password)} />
      </CredentialsForm>
    </Frame>
  );
}
