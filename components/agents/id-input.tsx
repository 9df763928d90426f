import type { ReactNode } from "react";
import { Input } from "@/components/ui/input";

/** For a new agent's id, which a phone must not capitalize or correct. */
export function IdInput({ value, onChange }: { value: string; onChange(id: string): void }): ReactNode {
  return (
    <Input
      required
      value={value}
      onChange={({ target }) => onChange(target.value)}
      spellCheck={false}
      autoCapitalize="none"
      className="font-mono"
    />
  );
}
