"use client";

import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { Account } from "@/lib/operations/accounts/accounts";
import { roleText } from "./role-text";
import { text } from "./text";

/** Names the tokens that end with an admin's role. Its form gets `tokens_to` if another admin takes them over. */
export function OwnedTokens({ account }: { account: Account }): ReactNode {
  const t = useT();
  const tokens = useApi("store", "listTokens");
  const accounts = useApi("store", "listAccounts").data?.items ?? [];
  const admins = accounts.filter(({ id, role }) => role === "admin" && id !== account.id);
  const [heir, setHeir] = useState("");

  return (
    <QueryBoundary query={tokens}>
      {({ items }) => {
        const owned = items.filter(({ owner, revoked_at }) => owner === account.id && !revoked_at);
        return (
          owned.length > 0 && (
            <div className="space-y-4">
              <Callout tone="warning" title={t((heir ? text.tokensStay : text.tokensEnd)(owned.length))}>
                <ul className="wrap-anywhere">
                  {owned.map(({ id, name, role }) => (
                    <li key={id}>
                      {name} · {t(roleText[role].name)}
                    </li>
                  ))}
                </ul>
              </Callout>
              <Field label={t(text.takenOverBy)} hint={heir ? t(text.takeOverHint) : undefined}>
                <Select
                  name={heir ? "tokens_to" : undefined}
                  value={heir}
                  onChange={({ target }) => setHeir(target.value)}
                >
                  <option value="">{t(text.nobodyTakesOver)}</option>
                  {admins.map(({ id, email }) => (
                    <option key={id} value={id}>
                      {email}
                    </option>
                  ))}
                </Select>
              </Field>
            </div>
          )
        );
      }}
    </QueryBoundary>
  );
}
