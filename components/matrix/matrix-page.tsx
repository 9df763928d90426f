"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Grid3x3 } from "lucide-react";
import { parseAsNativeArrayOf, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { MATRIX_DEPARTMENTS } from "@/lib/policy/matrix";
import { DepartmentChooser } from "./department-chooser";
import { MatrixGrid } from "./matrix-grid";
import { NamesDialog } from "./names-dialog";
import { text } from "./text";

const CHOICE = { department: parseAsNativeArrayOf(parseAsString), from: parseAsString, to: parseAsString };

export function MatrixPage(): ReactNode {
  const t = useT();
  const [{ department, from, to }, choose] = useQueryStates(CHOICE);
  const chosen = department.length > 0 ? department.slice(0, MATRIX_DEPARTMENTS.most) : undefined;
  const query = useApi("org", "getMatrix", { departments: chosen }, { placeholderData: keepPreviousData });
  const chooser = Boolean(query.data?.department_count) && (
    <DepartmentChooser chosen={chosen ?? []} onChange={(names) => choose({ department: names })} />
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={chooser} />
      <QueryBoundary query={query}>
        {(matrix) =>
          matrix.department_count === 0 ? (
            <EmptyState
              icon={Grid3x3}
              title={t(text.empty)}
              action={<ButtonLink href="/employees">{t(text.openEmployees)}</ButtonLink>}
            />
          ) : (
            <>
              {(matrix.policy ?? "none") === "none" && <Callout tone="warning">{t(text.nobody)}</Callout>}
              {matrix.notes.map((note) => (
                <Callout key={note} tone="info">
                  {note}
                </Callout>
              ))}
              <MatrixGrid matrix={matrix} largest={!chosen} onOpen={choose} />
            </>
          )
        }
      </QueryBoundary>
      {from !== null && to !== null && (
        <NamesDialog from={from} to={to} onClose={() => choose({ from: null, to: null })} />
      )}
    </>
  );
}
