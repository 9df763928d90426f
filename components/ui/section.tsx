import { clsx } from "clsx";
import { type ReactNode, useId } from "react";

interface SectionProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

/** A titled part of a page: a `region` named by its title. */
export function Section({ title, description, actions, className, children }: SectionProps): ReactNode {
  const titleId = useId();
  return (
    <section aria-labelledby={titleId} className={clsx("min-w-0 space-y-3", className)}>
      <div className="flex flex-wrap items-start gap-x-4 gap-y-3.5">
        <div className="min-w-0 flex-1 basis-48">
          <h2 id={titleId} className="text-[0.9375rem] font-semibold">
            {title}
          </h2>
          {description && <p className="mt-0.5 max-w-2xl text-muted">{description}</p>}
        </div>
        {actions && <div className="-my-1.5 flex min-h-8 flex-wrap items-center gap-2">{actions}</div>}
      </div>
      {children}
    </section>
  );
}
