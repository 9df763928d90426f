"use client";

import { KeyRound } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { common } from "@/components/ui/common-text";
import { textIn } from "@/components/ui/form-text";
import { useT } from "@/components/ui/language";
import { MenuItem } from "@/components/ui/menu";
import { RowMenu } from "@/components/ui/row-menu";
import type { Account } from "@/lib/operations/accounts/accounts";
import { AccountDialog } from "./account-dialog";
import { NewPasswordField } from "./new-password-field";
import OwnPasswordDialog from "./own-password-dialog";
import { OwnedTokens } from "./owned-tokens";
import { text } from "./text";

export function AccountActions({ account }: { account: Account }): ReactNode {
  const t = useT();
  const own = useViewer().id === account.id;
  const [open, setOpen] = useState<"edit" | "password" | "remove">();
  const close = (): void => setOpen(undefined);

  return (
    <>
      <RowMenu name={account.email} onEdit={() => setOpen("edit")} onRemove={() => setOpen("remove")}>
        <MenuItem icon={KeyRound} onSelect={() => setOpen("password")}>
          {t(own ? text.changePassword : text.resetPassword)}
        </MenuItem>
      </RowMenu>
      {open === "edit" && <AccountDialog account={account} onClose={close} />}
      {open === "password" && own && <OwnPasswordDialog onClose={close} />}
      {open === "password" && !own && (
        <ActionDialog
          title={t(text.resetPassword)}
          description={t(text.resetPasswordBody(account.email))}
          confirmLabel={t(text.resetPassword)}
          send={(form) => api.updateAccount({ id: account.id, password: textIn(form, "password") })}
          success={t(text.passwordChanged)}
          onClose={close}
        >
          <NewPasswordField label={t(text.newPassword)} />
        </ActionDialog>
      )}
      {open === "remove" && (
        <ActionDialog
          danger
          title={t(common.askRemove(account.email))}
          description={t(text.removeAccountBody)}
          confirmLabel={t(common.remove)}
          send={(form) => api.removeAccount({ id: account.id, tokens_to: textIn(form, "tokens_to") || undefined })}
          onClose={close}
        >
          <OwnedTokens account={account} />
        </ActionDialog>
      )}
    </>
  );
}
