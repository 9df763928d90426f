import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 text-[0.9375rem] font-semibold tracking-tight">
      <img src="/logo.svg" alt="" className="size-6" />
      Orgate
    </span>
  );
}
