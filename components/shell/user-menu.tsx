"use client";

import { useMutation } from "@tanstack/react-query";
import { KeyRound, LogOut } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { roleText } from "@/components/accounts/role-text";
import { api } from "@/components/api/client";
import { useViewer } from "@/components/api/viewer";
import { useT } from "@/components/ui/language";
import { Menu, MenuItem } from "@/components/ui/menu";
import { OnDemand } from "@/components/ui/on-demand";
import { toast } from "@/components/ui/toast";
import { text } from "./text";

const OwnPasswordDialog = lazy(() => import("@/components/accounts/own-password-dialog"));

export function UserMenu(): ReactNode {
  const t = useT();
  const { name, role } = useViewer();
  const [changingPassword, setChangingPassword] = useState(false);
  const signOut = useMutation({
    mutationFn: () => api.signOut(),
    // A full load, so that nothing of this account stays in memory.
    onSuccess: () => location.assign("/sign-in"),
    onError: (error) => toast(error.message, "danger"),
  });

  const trigger = (
    <button type="button" className="relative min-w-0 flex-1 rounded-md px-2 py-1 text-left hover:bg-hover">
      <span className="sr-only">{t(text.account)}</span>
      <span className="block truncate text-xs font-medium">{name}</span>
      <span className="block text-xs text-muted">{t(roleText[role].name)}</span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start">
        <MenuItem icon={KeyRound} onSelect={() => setChangingPassword(true)}>
          {t(text.changePassword)}
        </MenuItem>
        <MenuItem icon={LogOut} onSelect={() => signOut.mutate()}>
          {t(text.signOut)}
        </MenuItem>
      </Menu>
      {changingPassword && (
        <OnDemand>
          <OwnPasswordDialog onClose={() => setChangingPassword(false)} />
        </OnDemand>
      )}
    </>
  );
}
