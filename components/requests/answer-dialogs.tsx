"use client";

import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { CreateReview } from "@/components/change/create-review";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { textIn } from "@/components/ui/form-text";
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
      request={{ operation: "approveRequest", input: { id: request.id } }}
      remedy={({ code }) => code !== "request_closed" && <Button onClick={onDecline}>{t(text.declineTitle)}</Button>}
      onClose={onClose}
    >
      <p className="text-xs text-muted">{t(text.noteIsShared)}</p>
    </CreateReview>
  );
}

export function DeclineDialog({ request, onClose }: AnswerProps): ReactNode {
  const t = useT();

  return (
    <ActionDialog
      title={t(text.declineTitle)}
      description={request.title}
      confirmLabel={t(text.decline)}
      send={(form) => api.declineRequest({ id: request.id, note: textIn(form, "note") })}
      onClose={onClose}
    >
      <Field label={t(text.declineReason)}>
        <Textarea name="note" rows={2} maxLength={LIMITS.noteCharacters} />
      </Field>
    </ActionDialog>
  );
}
