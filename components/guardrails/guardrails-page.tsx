"use client";

import { Pencil, Plus, ShieldCheck, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction, useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { toast } from "@/components/ui/toast";
import type { JudgedGuardrail, listGuardrails } from "@/lib/operations/guardrails/list-guardrails";
import type { Reply } from "@/lib/operations/operation";
import { GuardrailDialog } from "./guardrail-dialog";
import { GuardrailRow, RuleSentence } from "./guardrail-row";
import { text } from "./text";

const WORST_FIRST: JudgedGuardrail["state"][] = ["broken", "vacant", "unknown", "holds"];

export function GuardrailsPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const guardrails = useApi<Reply<typeof listGuardrails>>(["org", "store"], "/api/guardrails");
  const [editing, setEditing] = useState<{ rule?: JudgedGuardrail }>();
  const [deleting, setDeleting] = useState<JudgedGuardrail>();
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
                    {isAdmin && <IconButton icon={Pencil} label={t(text.edit)} onClick={() => setEditing({ rule })} />}
                    {isAdmin && <IconButton icon={Trash2} label={t(text.remove)} onClick={() => setDeleting(rule)} />}
                  </GuardrailRow>
                ))}
              </ul>
            </Card>
          )
        }
      </QueryBoundary>
      {editing && <GuardrailDialog rule={editing.rule} onClose={() => setEditing(undefined)} />}
      {deleting && <DeleteDialog rule={deleting} onClose={() => setDeleting(undefined)} />}
    </>
  );
}

function DeleteDialog({ rule, onClose }: { rule: JudgedGuardrail; onClose(): void }): ReactNode {
  const t = useT();
  const remove = useAction(
    () => api("DELETE", `/api/guardrails/${rule.id}`),
    () => {
      toast(t(text.removed));
      onClose();
    },
  );
  return (
    <ConfirmDialog
      danger
      title={t(text.remove)}
      description={t(text.removeBody)}
      confirmLabel={t(text.remove)}
      pending={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate()}
      onClose={onClose}
    >
      <RuleSentence rule={rule} />
    </ConfirmDialog>
  );
}
