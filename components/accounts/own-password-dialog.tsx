"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { whileSessionRenews } from "@/components/api/query-client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { NewPasswordField } from "./new-password-field";
import { text } from "./text";

export default function OwnPasswordDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();

  return (
    <ActionDialog
      title={t(text.changePassword)}
      description={t(text.changePasswordBody)}
      confirmLabel={t(text.changePassword)}
      send={(form) =>
        whileSessionRenews(
          api.changeOwnPassword({ current: textIn(form, "current"), password: textIn(form, "password") }),
        )
      }
      success={t(text.passwordChanged)}
      onClose={onClose}
    >
      <Field label={t(text.currentPassword)}>
        <Input required name="current" type="password" autoComplete="current-password" />
      </Field>
      <NewPasswordField label={t(text.newPassword)} />
    </ActionDialog>
  );
}
