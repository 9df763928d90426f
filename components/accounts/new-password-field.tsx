"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LIMITS } from "@/lib/common/limits";
import { text } from "./text";

/** The form field `password`. It can be shown, in place of being typed twice. */
export function NewPasswordField({ label }: { label: string }): ReactNode {
  const t = useT();
  const [shown, setShown] = useState(false);
  return (
    <Field label={label} hint={t(text.passwordHint)}>
      <div className="relative">
        <Input
          required
          name="password"
          type={shown ? "text" : "password"}
          autoComplete="new-password"
          minLength={LIMITS.passwordCharacters.min}
          className="pr-9"
        />
        <IconButton
          icon={shown ? EyeOff : Eye}
          label={t(text.showPassword)}
          aria-pressed={shown}
          onClick={() => setShown(!shown)}
          className="absolute top-0 right-0 hover:bg-transparent"
        />
      </div>
    </Field>
  );
}
