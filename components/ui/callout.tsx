import { clsx } from "clsx";
import type { ReactNode } from "react";
import { type Tone, TONES } from "./tone";

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "info", title, action, className, children }: CalloutProps): ReactNode {
  const { icon: Icon, ink, fill, line } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx("flex gap-2.5 rounded-lg border px-3 py-2.5", fill, line, className)}
    >
      <Icon className={clsx("mt-0.5", ink)} />
      <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
        <div className="min-w-0 flex-1 basis-56 space-y-1 wrap-anywhere">
          {title && <p className={clsx("font-medium", tone !== "neutral" && ink)}>{title}</p>}
          {children && <div>{children}</div>}
        </div>
        {action}
      </div>
    </div>
  );
}

/** Shows why a request failed, and nothing while there is no error. */
export function ErrorCallout({ error }: { error: Error | null | undefined }): ReactNode {
  return error && <Callout tone="danger">{error.message}</Callout>;
}
