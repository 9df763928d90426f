"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-api";
import { ConfirmDialog, type ConfirmDialogProps } from "./confirm-dialog";
import { toast } from "./toast";

interface ActionDialogProps<Reply> extends Omit<ConfirmDialogProps, "onConfirm" | "pending" | "error"> {
  send(form: FormData): Promise<Reply>;
  /** A toast, for a result that the page does not show. */
  success?: string;
  /** Called in place of `onClose` after a success. */
  onDone?(reply: Reply): void;
  /** Shows a refusal with more than its message. */
  showError?(error: Error): ReactNode;
}

/** A `ConfirmDialog` that makes one write. It shows a refusal, or closes once the page holds the result. */
export function ActionDialog<Reply>(props: ActionDialogProps<Reply>): ReactNode {
  const { send, success, onDone, showError = ({ message }) => message, ...question } = props;
  const action = useAction(send, (reply) => {
    if (success) toast(success);
    if (onDone) onDone(reply);
    else question.onClose();
  });
  const error = action.error && showError(action.error);
  return <ConfirmDialog {...question} pending={action.isPending} error={error} onConfirm={action.mutate} />;
}
