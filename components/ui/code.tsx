import type { ReactNode } from "react";

/** An id, a path or a command inside a sentence. */
export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="rounded bg-sunken px-1 py-0.5 font-mono text-xs wrap-anywhere">{children}</code>;
}

export function CodeBlock({ children }: { children: ReactNode }): ReactNode {
  return (
    <pre className="rounded-md border bg-sunken px-3 py-2 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
      {children}
    </pre>
  );
}
