"use client";

import { useMutation } from "@tanstack/react-query";
import { type FormEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { ErrorCallout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { useHydrated } from "@/components/ui/hydrated";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { InputOf } from "@/lib/server/api-types";
import { text } from "./text";

interface CredentialsFormProps {
  onSubmit(credentials: InputOf<"signIn">): Promise<unknown>;
  /** Where to go once signed in. */
  next: string;
  submitLabel: string;
  /** The fields after the email. */
  children: ReactNode;
}

export function CredentialsForm({ onSubmit, next, submitLabel, children }: CredentialsFormProps): ReactNode {
  const t = useT();
  const hydrated = useHydrated();
  const send = useMutation({
    mutationFn: (form: FormData) => onSubmit({ email: textIn(form, "email"), password: textIn(form, "password") }),
    onSuccess: () => location.replace(next),
  });

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    send.mutate(new FormData(event.currentTarget));
  }

  return (
    <form method="post" onSubmit={submit} className="space-y-4">
      <Field label={t(text.email)}>
        <Input required name="email" type="email" autoComplete="username" />
      </Field>
      {children}
      <ErrorCallout error={send.error} />
      <Button
        type="submit"
        variant="primary"
        className="w-full"
        disabled={!hydrated}
        pending={send.isPending || send.isSuccess}
      >
        {submitLabel}
      </Button>
    </form>
  );
}
