"use client";

import { type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Fact, Facts } from "@/components/ui/facts";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { Switch } from "@/components/ui/switch";
import type { Text } from "@/lib/common/text";
import type { Delegation } from "@/lib/operations/delegation/get-delegation";
import type { InputOf } from "@/lib/server/api-types";
import { policyText } from "./policy-text";
import { text } from "./text";

interface SettingChange {
  title: Text;
  body: Omit<InputOf<"saveSettings">, "revision">;
  description?: Text;
  /** Shown in red, for a change that gives up a protection. */
  warning?: Text;
}

const CHANGES = {
  requireTokens: { title: text.requireTokens, body: { require_identity_token: true }, description: text.signsFirst },
  relaxIdentity: { title: text.relaxIdentity, body: { require_identity_token: false }, warning: text.softWarning },
  trustA2a: { title: text.trustA2a, body: { a2a_trusted: true }, warning: text.a2aWarning },
  distrustA2a: { title: text.distrustA2a, body: { a2a_trusted: false } },
} satisfies Record<string, SettingChange>;

const GRAVE = new Set(["config_unreadable", "org_unreadable", "org_missing", "unknown_policy", "open_policy"]);

export function StatusPanel({ saved }: { saved: Delegation }): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [change, setChange] = useState<SettingChange>();
  const { policy, allow, allow_one_way, status } = saved;
  const strict = status.identity !== "soft";
  // An unreadable config.toml is reported in place of the form.
  const warnings = saved.warnings.filter(({ code }) => code !== "config_unreadable");

  return (
    <Section title={t(text.status)}>
      <Facts>
        <Fact label={t(text.policyInForce)}>
          <Badge tone={policy === null || policy === "open" ? "danger" : "info"}>
            {t(policy ? policyText[policy].name : text.noPolicy)}
          </Badge>
        </Fact>
        {status.readable && (
          <>
            <Fact label={t(text.pairCount)}>{allow.length}</Fact>
            {allow_one_way.length > 0 && <Fact label={t(text.oneWay)}>{allow_one_way.length}</Fact>}
            <Fact label={t(text.identity)}>
              {t(strict ? text.strict : text.soft)}
              {isAdmin && (
                <Switch
                  label={t(text.requireTokens)}
                  checked={strict}
                  onClick={() => setChange(strict ? CHANGES.relaxIdentity : CHANGES.requireTokens)}
                />
              )}
            </Fact>
            <Fact label={t(text.a2a)}>
              {status.a2a_trusted ? <Badge tone="danger">{t(text.trusted)}</Badge> : t(text.untrusted)}
              {isAdmin && (
                <Switch
                  label={t(text.trustA2a)}
                  checked={status.a2a_trusted}
                  onClick={() => setChange(status.a2a_trusted ? CHANGES.distrustA2a : CHANGES.trustA2a)}
                />
              )}
            </Fact>
            <Fact label={t(text.warnings)}>{warnings.length || t(text.noWarnings)}</Fact>
          </>
        )}
      </Facts>
      {warnings.map(({ code, message }, index) => (
        <Callout key={index} tone={GRAVE.has(code) ? "danger" : "warning"}>
          {message}
        </Callout>
      ))}
      {status.readable && status.identity === "unset" && (
        <Callout
          tone="neutral"
          action={
            isAdmin && (
              <Button size="sm" onClick={() => setChange(CHANGES.requireTokens)}>
                {t(text.makeExplicit)}
              </Button>
            )
          }
        >
          {t(text.identityUnset)}
        </Callout>
      )}
      {change && (
        <ReviewDialog
          title={t(change.title)}
          description={change.description && t(change.description)}
          request={{
            operation: "saveSettings",
            input: { ...change.body, revision: status.revision },
          }}
          danger={Boolean(change.warning)}
          onClose={() => setChange(undefined)}
        >
          {change.warning && <Callout tone="danger">{t(change.warning)}</Callout>}
        </ReviewDialog>
      )}
    </Section>
  );
}
