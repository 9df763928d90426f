import type { ReactNode } from "react";
import { CodeBlock } from "@/components/ui/code";

/** A prompt or an output, exactly as it was written. Nothing is drawn for an empty one. */
export function TextBlock({ label, children }: { label: string; children: string | null }): ReactNode {
  return (
    children && (
      <section aria-label={label} className="space-y-1.5">
        <h3 className="font-medium">{label}</h3>
        <CodeBlock>{children}</CodeBlock>
      </section>
    )
  );
}
