"use client";

import type { ReactNode } from "react";
import { entryHref } from "@/components/history/entry-heading";
import { Badge } from "@/components/ui/badge";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { Time } from "@/components/ui/time";
import type { RequestView } from "@/lib/operations/requests/list-requests";
import { text } from "./text";

const TONES = { pending: "info", approved: "success", declined: "warning", withdrawn: "neutral" } as const;

/** `children` are the row's buttons. */
export function RequestRow({ request, children }: { request: RequestView; children: ReactNode }): ReactNode {
  const t = useT();
  const { title, detail, note, requester, at, status, closed_at, closed_by, answer, change_id } = request;
  return (
    <li className="flex flex-wrap items-start gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-72 space-y-1 wrap-anywhere">
        <p className="font-medium">{title}</p>
        {detail && <p>{detail}</p>}
        <p className="text-xs text-muted">
          {t(text.askedBy(requester, note))} · <Time value={at} />
        </p>
        {closed_at && (
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1 pt-1 text-xs text-muted">
            <Badge tone={TONES[status]}>{t(text.statuses[status])}</Badge>
            <span>
              {closed_by} · <Time value={closed_at} />
            </span>
            {answer && <span className="text-ink">{answer}</span>}
            {change_id !== null && (
              <Link href={entryHref(change_id)} className="link">
                {t(text.inHistory)}
              </Link>
            )}
          </p>
        )}
      </div>
      {children && <div className="flex gap-2">{children}</div>}
    </li>
  );
}
