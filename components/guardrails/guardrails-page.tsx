"use client";

import { Plus, ShieldCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { common } from "@/components/ui/common-text";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RowMenu } from "@/components/ui/row-menu";
import type { JudgedGuardrail } from "@/lib/operations/guardrails/list-guardrails";
import { GuardrailDialog } from "./guardrail-dialog";
import { GuardrailRow } from "./guardrail-row";
import { text } from "./text";

const WORST_FIRST: JudgedGuardrail["state"][] = ["broken", "vacant", "unknown", "holds"];

export function GuardrailsPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const guardrails = useApi(["org", "store"], "listGuardrails");
  const [editing, setEditing] = useState<{ rule?: JudgedGuardrail }>();
  const [removing, setRemoving] = useState<JudgedGuardrail>();
  const add = isAdmin && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing({})}>
      {t(text.add)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <QueryBoundary query={guardrails}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={ShieldCheck} title={t(text.none)} description={t(text.noneHint)} />
          ) : (
            <Card>
              <ul aria-label={t(text.title)} className="divide-y">
                {WORST_FIRST.flatMap((state) => items.filter((rule) => rule.state === state)).map((rule) => (
                  <GuardrailRow key={rule.id} rule={rule}>
                    {isAdmin && (
                      <RowMenu
                        name={`${rule.from.name} ${t(text.kinds[rule.kind].verb)} ${rule.to.name}`}
                        onEdit={() => setEditing({ rule })}
                        onRemove={() => setRemoving(rule)}
                      />
                    )}
                  </GuardrailRow>
                ))}
              </ul>
            </Card>
          )
        }
      </QueryBoundary>
      {editing && <GuardrailDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
      {removing && (
        <ReviewDialog
          danger
          title={t(text.removeTitle)}
          confirmLabel={t(common.remove)}
          request={{ operation: "deleteGuardrail", input: { id: removing.id } }}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </>
  );
}
