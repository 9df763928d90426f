"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { CreateReview } from "@/components/import/create-review";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { LIMITS } from "@/lib/common/limits";
import type { RequestView } from "@/lib/operations/requests/list-requests";
import { text } from "./text";

interface AnswerProps {
  request: RequestView;
  onClose(): void;
}

export function ApproveDialog({ request, onClose, onDecline }: AnswerProps & { onDecline(): void }): ReactNode {
  const t = useT();
  return (
    <CreateReview
      title={request.title}
      description={t(text.askedBy(request.requester, request.note))}
      confirmLabel={t(text.approve)}
      danger={request.operation === "removeAgent"}
      path={`/api/requests/${request.id}/approve`}
      remedy={({ code }) => code !== "request_closed" && <Button onClick={onDecline}>{t(text.declineTitle)}</Button>}
      onClose={onClose}
    >
      <p className="text-xs text-muted">{t(text.noteIsShared)}</p>
    </CreateReview>
  );
}

export function DeclineDialog({ request, onClose }: AnswerProps): ReactNode {
  const t = useT();
  const decline = useAction(
    (form: FormData) => api("POST", `/api/requests/${request.id}/decline`, { note: form.get("note") }),
    onClose,
  );
  return (
    <ConfirmDialog
      title={t(text.declineTitle)}
      description={request.title}
      confirmLabel={t(text.decline)}
      pending={decline.isPending}
      error={decline.error}
      onConfirm={decline.mutate}
      onClose={onClose}
    >
      <Field label={t(text.declineReason)}>
        <Textarea name="note" rows={2} maxLength={LIMITS.noteCharacters} />
      </Field>
    </ConfirmDialog>
  );
}
