"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useId, useState } from "react";
import { ApiError, hasCode } from "@/components/api/client";
import { useAction, useRefresh } from "@/components/api/use-api";
import { SendRequest } from "@/components/requests/send-request";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { common } from "@/components/ui/common-text";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Loading } from "@/components/ui/query-boundary";
import { text as kitText } from "@/components/ui/text";
import { toast } from "@/components/ui/toast";
import { LIMITS } from "@/lib/common/limits";
import type { ChangeName, ReplyOf } from "@/lib/server/api-types";
import { PreviewView } from "./preview-view";
import { type ChangeRequest, dryRun, save } from "./request";
import { text } from "./text";

export interface ReviewProps<Name extends ChangeName = ChangeName> {
  title: string;
  description?: string;
  /** Read once, when the dialog opens. If it has a `note`, the dialog asks for none. */
  request: { operation: Name } & NoInfer<ChangeRequest<Name>>;
  confirmLabel?: string;
  danger?: boolean;
  /** Called on Cancel, and also after a save. */
  onClose(): void;
  /** Called once the page's queries hold the new state. */
  onSaved?(reply: ReplyOf<Name>): void;
  /** Set by a form that shows both versions itself: called in place of `onClose` when its revision is stale. */
  onStale?(): void;
  /** A way forward from a refusal, shown under its message. */
  remedy?(error: ApiError): ReactNode;
  /** Shown above the preview, such as a warning. */
  children?: ReactNode;
}

export default function Review(props: ReviewProps): ReactNode {
  const { title, description, confirmLabel, danger, onClose, onSaved, onStale, remedy, children } = props;
  const t = useT();
  const refresh = useRefresh();
  const [request] = useState<ChangeRequest>(props.request);
  const [note, setNote] = useState("");

  async function goBackIfStale(error: Error): Promise<never> {
    if (onStale && hasCode(error, "stale_revision")) {
      await refresh();
      toast(error.message, "warning");
      onStale();
    }
    throw error;
  }

  // Frozen, because what is saved must be what was read.
  const preview = useQuery({
    queryKey: ["preview", useId()],
    queryFn: () => dryRun(request).catch(goBackIfStale),
    gcTime: 0,
    meta: { frozen: true },
  });
  const saving = useAction(
    (reviewed: string) =>
      save(request, { reviewed, ...(note.trim() && { note: note.trim() }) }).catch(async (error: Error) => {
        if (hasCode(error, "stale_review")) await preview.refetch();
        return goBackIfStale(error);
      }),
    (reply) => {
      const foreseen = new Set(preview.data?.notices.map(({ code }) => code));
      const surprise = reply.notices.find(({ code }) => !foreseen.has(code));
      toast(surprise?.message ?? t(text.saved), surprise ? "warning" : "success");
      onClose();
      onSaved?.(reply);
    },
  );

  const error = preview.error ?? saving.error;
  const found = preview.isSuccess ? preview.data : undefined;
  const empty = found?.edit_count === 0 && found.file_count === 0;
  const blocked = found ? empty && t(text.noEffect) : t(text.checking);
  const footer = (
    <>
      <Button onClick={onClose}>{t(preview.error ? text.back : kitText.cancel)}</Button>
      {!preview.error && (
        <Button
          type="submit"
          variant={danger ? "danger" : "primary"}
          pending={saving.isPending}
          disabledReason={blocked}
        >
          {confirmLabel ?? t(common.save)}
        </Button>
      )}
    </>
  );

  return (
    <Dialog
      size="lg"
      title={title}
      description={description}
      footer={footer}
      onClose={onClose}
      onSubmit={() => found && saving.mutate(found.fingerprint)}
    >
      {!preview.error && children}
      {preview.isPending && <Loading />}
      {found &&
        (empty ? (
          <Callout tone="neutral">{t(text.noEffect)}</Callout>
        ) : (
          <PreviewView preview={found} request={request} />
        ))}
      {found && !empty && !("note" in request.input) && (
        <Field label={t(text.note)}>
          <Input value={note} maxLength={LIMITS.noteCharacters} onChange={(event) => setNote(event.target.value)} />
        </Field>
      )}
      {error && (
        <div key={saving.submittedAt} ref={scrollIntoView} className="scroll-mb-5 space-y-4">
          <Callout tone="danger" title={t(text.refused)}>
            {error.message}
          </Callout>
          {error instanceof ApiError && remedy?.(error)}
          {error instanceof ApiError && <SendRequest request={request} error={error} onSent={onClose} />}
        </div>
      )}
    </Dialog>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "nearest" });
}
