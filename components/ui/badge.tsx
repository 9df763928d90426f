import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { type Tone, TONES } from "./tone";

export function Badge({ tone = "neutral", className, ...props }: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  const { ink, fill, line } = TONES[tone];
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 rounded border px-1.5 text-xs font-medium whitespace-nowrap [&>svg]:size-3",
        [ink, fill, line, className],
      )}
      {...props}
    />
  );
}
