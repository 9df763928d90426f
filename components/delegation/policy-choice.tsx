"use client";

import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useT } from "@/components/ui/language";
import { RadioCards } from "@/components/ui/radio-cards";
import { Section } from "@/components/ui/section";
import { OFFERED_POLICIES, type Policy } from "@/lib/policy/rules";
import { policyText } from "./policy-text";
import { text } from "./text";

interface PolicyChoiceProps {
  saved: string | null;
  chosen: string | null;
  onChange(policy: Policy): void;
  readOnly: boolean;
}

export function PolicyChoice({ saved, chosen, onChange, readOnly }: PolicyChoiceProps): ReactNode {
  const t = useT();
  const [confirming, setConfirming] = useState(false);
  const shown: readonly Policy[] = saved === "none" ? [...OFFERED_POLICIES, saved] : OFFERED_POLICIES;
  const options = shown.map((policy) => ({
    value: policy,
    label: t(policyText[policy].name),
    description: (
      <>
        {t(policyText[policy].meaning)}
        {policy === "open" && <span className="block font-medium text-danger">{t(text.openShort)}</span>}
      </>
    ),
    aside: policy === saved && <Badge>{t(text.inForce)}</Badge>,
    danger: policy === "open",
    disabled: policy === "none",
  }));

  return (
    <Section title={t(text.policy)}>
      <RadioCards
        label={t(text.policy)}
        options={options}
        value={shown.find((policy) => policy === chosen)}
        onChange={(policy) => (policy === "open" && saved !== "open" ? setConfirming(true) : onChange(policy))}
        disabled={readOnly}
      />
      {confirming && (
        <ConfirmDialog
          danger
          title={t(text.openTitle)}
          confirmLabel={t(text.openConfirm)}
          onClose={() => setConfirming(false)}
          onConfirm={() => {
            setConfirming(false);
            onChange("open");
          }}
        >
          <Callout tone="danger" title={t(text.openShort)}>
            {t(text.openWarning)}
          </Callout>
        </ConfirmDialog>
      )}
    </Section>
  );
}
