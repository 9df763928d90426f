"use client";

import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "./link";

interface PageHeaderProps {
  title: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
}

export function PageHeader({ title, description, actions, back }: PageHeaderProps): ReactNode {
  return (
    <div className="flex flex-wrap items-start gap-x-6 gap-y-3">
      {back && (
        <div className="-mb-1 -ml-1 flex w-full">
          <Link href={back.href} className="inline-flex items-center gap-0.5 text-muted hover:text-ink">
            <ChevronLeft />
            {back.label}
          </Link>
        </div>
      )}
      <div className="min-w-0 flex-1 basis-72">
        <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <div className="mt-1 max-w-2xl text-muted">{description}</div>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
