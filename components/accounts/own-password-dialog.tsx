"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { whileSessionRenews } from "@/components/api/query-client";
import { useAction } from "@/components/api/use-api";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import { NewPasswordField } from "./new-password-field";
import { text } from "./text";

export default function OwnPasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const change = useAction(
    (form: FormData) => whileSessionRenews(api("PUT", "/api/session/password", Object.fromEntries(form))),
    () => {
      toast(t(text.passwordChanged));
      onClose();
    },
  );
  return (
    <ConfirmDialog
      title={t(text.changePassword)}
      description={t(text.changePasswordBody)}
      confirmLabel={t(text.changePassword)}
      pending={change.isPending}
      error={change.error}
      onConfirm={change.mutate}
      onClose={onClose}
    >
      <Field label={t(text.currentPassword)}>
        <Input required name="current" type="password" autoComplete="current-password" />
      </Field>
      <NewPasswordField label={t(text.newPassword)} />
    </ConfirmDialog>
  );
}
