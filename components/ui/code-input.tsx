import type { ComponentProps, ReactNode } from "react";
import { Input } from "./input";

/** For an id, a command or the like, which a phone must not capitalize or correct. */
export function CodeInput(props: Omit<ComponentProps<typeof Input>, "className">): ReactNode {
  return <Input spellCheck={false} autoCapitalize="none" className="font-mono text-xs" {...props} />;
}
