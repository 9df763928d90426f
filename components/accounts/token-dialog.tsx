"use client";

import { type ReactNode, useState } from "react";
import { AgentPicker } from "@/components/agents/agent-picker";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { common } from "@/components/ui/common-text";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
import { Input, Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import type { Scope } from "@/lib/core/actor";
import type { Reply } from "@/lib/core/operation";
import type { createToken, Token } from "@/lib/operations/accounts/tokens";
import { DEFAULT_TARGET } from "@/lib/policy/ids";
import { roleText } from "./role-text";
import { text } from "./text";
import { TokenReachField } from "./token-reach";

type Created = Reply<typeof createToken>;

const ROLES: Token["role"][] = ["service", "agent", "auditor", "manager", "admin"];
const SCOPES = Object.keys(text.scopes) as Scope[];

export function TokenDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [role, setRole] = useState<Token["role"]>("service");
  const [agent, setAgent] = useState("");
  const [scopes, setScopes] = useState<Scope[]>(["decide"]);
  const [bound, scoped] = [role === "agent" || role === "manager", role === "service"];
  const [reaches, setReaches] = useState([DEFAULT_TARGET]);
  const overA2a = scoped && scopes.includes("a2a");
  const [created, setCreated] = useState<Created>();
  const create = (form: FormData): Promise<Created> =>
    api.createToken({
      name: textIn(form, "name"),
      role,
      ...(bound && { agent }),
      ...(scoped && { scopes }),
      ...(overA2a && { reaches }),
    });

  if (created) {
    const done = (
      <Button type="submit" variant="primary">
        {t(text.done)}
      </Button>
    );
    return (
      <Dialog
        size="md"
        title={t(text.tokenAdded)}
        description={t(text.shownOnce)}
        footer={done}
        onSubmit={onClose}
        onClose={onClose}
      >
        <CopyField label={t(text.token)} value={created.token} />
      </Dialog>
    );
  }
  return (
    <ActionDialog
      title={t(text.addToken)}
      confirmLabel={t(text.addToken)}
      disabledReason={
        (((bound && !agent) || (overA2a && reaches.length === 0)) && t(common.chooseEmployee)) ||
        (scoped && scopes.length === 0 && t(text.chooseScope))
      }
      send={create}
      onDone={setCreated}
      onClose={onClose}
    >
      <Field label={t(common.name)} hint={t(text.tokenNameHint)}>
        <Input name="name" maxLength={80} />
      </Field>
      <Field label={t(text.role)} hint={t(roleText[role].meaning)}>
        <Select value={role} onChange={(event) => setRole(event.target.value as Token["role"])}>
          {ROLES.map((value) => (
            <option key={value} value={value}>
              {t(roleText[value].name)}
            </option>
          ))}
        </Select>
      </Field>
      {bound && (
        <Field label={t(text.boundTo)}>
          <AgentPicker value={agent} onChange={setAgent} />
        </Field>
      )}
      {scoped && (
        <fieldset className="space-y-2">
          <legend className="font-medium">{t(text.scopesLabel)}</legend>
          {SCOPES.map((scope) => (
            <Checkbox
              key={scope}
              label={scope}
              hint={t(text.scopes[scope])}
              checked={scopes.includes(scope)}
              onChange={({ target }) =>
                setScopes(target.checked ? [...scopes, scope] : scopes.filter((other) => other !== scope))
              }
            />
          ))}
        </fieldset>
      )}
      {overA2a && <TokenReachField value={reaches} onChange={setReaches} />}
    </ActionDialog>
  );
}
