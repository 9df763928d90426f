import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Preferences } from "@/components/shell/preferences";

/** The page around a form that is shown before anyone is signed in. */
export function Frame({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="flex min-h-dvh justify-center bg-canvas px-4 py-[14vh]">
      <div className="w-full max-w-sm space-y-4">
        <div className="flex items-center justify-between pl-1">
          <Logo />
          <Preferences />
        </div>
        <div className="space-y-5 rounded-xl border bg-surface p-6 shadow-control">
          <div className="space-y-1">
            <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
            <p className="text-muted">{description}</p>
          </div>
          {children}
        </div>
      </div>
    </main>
  );
}
