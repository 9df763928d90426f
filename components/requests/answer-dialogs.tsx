"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { ReviewDialog } from "@/components/change/review-dialog";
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
  const [reuse, setReuse] = useState(false);
  return (
    <ReviewDialog
      key={String(reuse)}
      title={request.title}
      description={t(text.askedBy(request.requester, request.note))}
      confirmLabel={t(text.approve)}
      danger={request.operation === "removeAgent"}
      request={{ method: "POST", path: `/api/requests/${request.id}/approve`, body: { reuse_id: reuse } }}
      remedy={({ code }) => (
        <div className="flex gap-2">
          {code === "id_was_removed" && <Button onClick={() => setReuse(true)}>{t(text.reuse)}</Button>}
          {code !== "request_closed" && <Button onClick={onDecline}>{t(text.declineTitle)}</Button>}
        </div>
      )}
      onClose={onClose}
    />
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
