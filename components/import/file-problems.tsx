"use client";

import type { ReactNode } from "react";
import { ApiError, hasCode } from "@/components/api/client";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { Table } from "@/components/ui/table";
import type { Problem, ProblemDetails } from "@/lib/operations/import/problems";
import { text } from "./text";

/** Why a file was refused, a line at a time. */
export function FileProblems({ name, error, onReuse }: { name: string; error: Error; onReuse(): void }): ReactNode {
  const t = useT();
  const { problems, problem_count = 0 }: Partial<ProblemDetails> = (error instanceof ApiError && error.details) || {};
  const columns = [
    { key: "where", header: t(text.where), cell: ({ where }: Problem) => where, className: "w-20 font-medium sm:w-28" },
    {
      key: "problem",
      header: t(text.problem),
      cell: ({ message }: Problem) => message,
      className: "py-2 wrap-anywhere",
    },
  ];
  return (
    <div className="space-y-3">
      {hasCode(error, "id_was_removed") ? (
        <Callout
          tone="warning"
          title={t(text.refused(name))}
          action={<Button onClick={onReuse}>{t(common.reuseIds)}</Button>}
        >
          {t(text.confirmReuse)}
        </Callout>
      ) : (
        <Callout tone="danger" title={t(text.refused(name))}>
          {problems ? t(text.mend(problem_count)) : error.message}
        </Callout>
      )}
      {problems && (
        <Table
          label={t(text.problems)}
          columns={columns}
          rows={problems}
          rowKey={({ where, message }) => where + message}
        />
      )}
    </div>
  );
}
