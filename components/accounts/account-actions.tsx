"use client";

import { Ellipsis, KeyRound, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useT } from "@/components/ui/language";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import type { Account } from "@/lib/operations/accounts/accounts";
import { AccountDialog } from "./account-dialog";
import { NewPasswordField } from "./new-password-field";
import OwnPasswordDialog from "./own-password-dialog";
import { text } from "./text";

interface DialogProps {
  account: Account;
  onClose(): void;
}

function ResetDialog({ account, onClose }: DialogProps): ReactNode {
  const t = useT();
  const reset = useAction(
    (form: FormData) => api("PATCH", `/api/accounts/${account.id}`, Object.fromEntries(form)),
    () => {
      toast(t(text.passwordChanged));
      onClose();
    },
  );
  return (
    <ConfirmDialog
      title={t(text.resetPassword)}
      description={t(text.resetPasswordBody(account.email))}
      confirmLabel={t(text.resetPassword)}
      pending={reset.isPending}
      error={reset.error}
      onConfirm={reset.mutate}
      onClose={onClose}
    >
      <NewPasswordField label={t(text.newPassword)} />
    </ConfirmDialog>
  );
}

function RemoveDialog({ account, onClose }: DialogProps): ReactNode {
  const t = useT();
  const remove = useAction(() => api("DELETE", `/api/accounts/${account.id}`), onClose);
  return (
    <ConfirmDialog
      danger
      title={t(text.removeAccount)}
      description={t(text.removeAccountBody(account.email))}
      confirmLabel={t(text.removeAccount)}
      pending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate()}
      onClose={onClose}
    />
  );
}

export function AccountActions({ account }: { account: Account }): ReactNode {
  const t = useT();
  const own = useViewer().id === account.id;
  const [open, setOpen] = useState<"edit" | "password" | "remove">();
  const dialog = { account, onClose: () => setOpen(undefined) };
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={t(text.actionsFor(account.email))} className="align-middle" />}>
        <MenuItem icon={Pencil} onSelect={() => setOpen("edit")}>
          {t(text.editAccount)}
        </MenuItem>
        <MenuItem icon={KeyRound} onSelect={() => setOpen("password")}>
          {t(own ? text.changePassword : text.resetPassword)}
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger icon={Trash2} onSelect={() => setOpen("remove")}>
          {t(text.removeAccount)}
        </MenuItem>
      </Menu>
      {open === "edit" && <AccountDialog {...dialog} />}
      {open === "password" && (own ? <OwnPasswordDialog onClose={dialog.onClose} /> : <ResetDialog {...dialog} />)}
      {open === "remove" && <RemoveDialog {...dialog} />}
    </>
  );
}
