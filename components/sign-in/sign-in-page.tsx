"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { CredentialsForm } from "./credentials-form";
import { Frame } from "./frame";
import { text } from "./text";

export function SignInPage({ next, needsSetup }: { next: string; needsSetup: boolean }): ReactNode {
  const t = useT();
  return (
    <Frame title={t(text.signIn)} description={t(text.signInHint)}>
      {needsSetup && <Callout title={t(text.noAdmin)}>{t(text.noAdminHint)}</Callout>}
      <CredentialsForm onSubmit={api.signIn} next={next} submitLabel={t(text.signIn)}>
        <Field label={t(text.password)}>
          <Input required name="password" type="password" autoComplete="current-password" />
        </Field>
      </CredentialsForm>
      <Disclosure summary={t(text.forgot)}>
        <p className="mb-2 text-muted">{t(text.forgotHint)}</p>
        <CodeBlock>orgate user reset-password EMAIL</CodeBlock>
      </Disclosure>
    </Frame>
  );
}
