"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Field } from "./field";
import { Input } from "./input";
import { useT } from "./language";
import { text } from "./text";
import { toast } from "./toast";

/** A value to take elsewhere, such as a secret that is shown once. */
export function CopyField({ label, value, hint }: { label: string; value: string; hint?: ReactNode }): ReactNode {
  const t = useT();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value);
      toast(t(text.copied));
    } catch {
      toast(t(text.copyByHand), "warning");
    }
  }

  return (
    <Field label={label} hint={hint}>
      <div className="flex gap-2">
        <Input
          readOnly
          value={value}
          className="bg-sunken font-mono text-xs"
          onFocus={(event) => event.target.select()}
        />
        <Button icon={Copy} onClick={copy}>
          {t(text.copy)}
        </Button>
      </div>
    </Field>
  );
}
