"use client";

import type { ReactNode } from "react";
import { Code } from "@/components/ui/code";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { Table } from "@/components/ui/table";
import { text } from "./text";

const GUIDE = [
  { name: "id", spellings: "Employee ID, 員工編號" },
  { name: "display_name", spellings: "Name, 名稱" },
  { name: "reports_to", spellings: "Manager, 直屬主管" },
  { name: "department", spellings: "Dept, 部門" },
] as const;

export function ColumnGuide(): ReactNode {
  const t = useT();
  return (
    <Section title={t(text.columns)} description={t(text.columnsHint)}>
      <Table
        label={t(text.columns)}
        rows={GUIDE}
        rowKey={({ name }) => name}
        columns={[
          { key: "name", header: t(text.column), cell: ({ name }) => <Code>{name}</Code>, className: "w-32" },
          {
            key: "spellings",
            header: t(text.spellings),
            cell: ({ spellings }) => spellings,
            className: "text-muted max-sm:hidden",
          },
          { key: "meaning", header: t(text.holds), cell: ({ name }) => t(text.meanings[name]) },
        ]}
      />
    </Section>
  );
}
