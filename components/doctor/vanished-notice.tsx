"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { text } from "./text";

const NAMED = 3;

/** Says which files have vanished and who is suspended, if any, and leads to the choices on the Doctor page. */
export function VanishedNotice(): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const { data } = useApi("org", "getRecovery", {}, { enabled: role !== "manager" });
  const messages = data ? [...data.files, ...data.agents].map(({ message }) => message) : [];
  if (messages.length === 0) return null;
  const action = (
    <ButtonLink href="/doctor" size="sm">
      {t(text.seeChoices)}
    </ButtonLink>
  );
  return (
    <Callout tone="danger" title={t(text.vanished)} action={action}>
      <ul>
        {messages.slice(0, NAMED).map((message) => (
          <li key={message}>{message}</li>
        ))}
        {messages.length > NAMED && <li>{t(text.andMore(messages.length - NAMED))}</li>}
      </ul>
    </Callout>
  );
}
