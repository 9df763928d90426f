"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { type Role, useViewer } from "@/components/api/viewer";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Callout } from "@/components/ui/callout";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { RadioCards } from "@/components/ui/radio-cards";
import type { Account } from "@/lib/operations/accounts/accounts";
import { NewPasswordField } from "./new-password-field";
import { OwnedTokens } from "./owned-tokens";
import { roleText } from "./role-text";
import { text } from "./text";

const ROLES: Role[] = ["auditor", "manager", "admin"];

/** Edits `account`, or creates one. */
export function AccountDialog({ account, onClose }: { account?: Account; onClose(): void }): ReactNode {
  const t = useT();
  const viewer = useViewer();
  const [role, setRole] = useState<Role>(account?.role ?? "auditor");
  const [agent, setAgent] = useState(account?.agent ?? "");
  // Only what was edited is sent, or a rename would undo a demotion made while the dialog was open.
  const [seen] = useState(account);

  function save(form: FormData): Promise<unknown> {
    const typed = textIn(form, "name");
    const name = typed && typed !== seen?.name ? typed : undefined;
    const access = { role, agent: role === "manager" ? agent : null };
    if (!account)
      return api.createAccount({ email: textIn(form, "email"), password: textIn(form, "password"), name, ...access });
    return api.updateAccount({
      id: account.id,
      name,
      tokens_to: textIn(form, "tokens_to") || undefined,
      ...((access.role !== seen?.role || access.agent !== seen.agent) && access),
    });
  }

  return (
    <ActionDialog
      title={t(account ? text.editAccount : text.addAccount)}
      description={account?.email}
      confirmLabel={t(account ? common.save : text.addAccount)}
      disabledReason={role === "manager" && !agent && t(common.chooseEmployee)}
      send={save}
      onClose={onClose}
    >
      {!account && (
        <Field label={t(text.email)}>
          <Input required name="email" type="email" />
        </Field>
      )}
      <Field label={t(common.name)}>
        <Input name="name" defaultValue={seen?.name} maxLength={80} />
      </Field>
      {!account && <NewPasswordField label={t(text.password)} />}
      <RadioCards
        label={t(text.role)}
        value={role}
        onChange={setRole}
        options={ROLES.map((value) => ({
          value,
          label: t(roleText[value].name),
          description: t(roleText[value].meaning),
        }))}
      />
      {role === "manager" && (
        <Field label={t(text.boundTo)}>
          <AgentPicker value={agent} onChange={setAgent} />
        </Field>
      )}
      {account && role !== "admin" && (role !== seen?.role || agent !== (seen.agent ?? "")) && (
        <OwnedTokens account={account} />
      )}
      {account?.id === viewer.id && role !== "admin" && <Callout tone="warning">{t(text.ownDemotion)}</Callout>}
    </ActionDialog>
  );
}
