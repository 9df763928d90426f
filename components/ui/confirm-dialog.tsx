"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, type DialogProps } from "./dialog";
import { useT } from "./language";
import { text } from "./text";

export interface ConfirmDialogProps extends Omit<DialogProps, "footer" | "onSubmit"> {
  confirmLabel: string;
  /** For a question to which "Cancel" would sound like yes. */
  cancelLabel?: string;
  onConfirm(form: FormData): void;
  danger?: boolean;
  pending?: boolean;
  disabledReason?: string | false | null;
}

/** A question or a short form, with Cancel and one button that does the thing. */
export function ConfirmDialog(props: ConfirmDialogProps): ReactNode {
  const { confirmLabel, cancelLabel, onConfirm, danger, pending, disabledReason, ...dialog } = props;
  const t = useT();
  const footer = (
    <>
      <Button onClick={dialog.onClose}>{cancelLabel ?? t(text.cancel)}</Button>
      <Button type="submit" variant={danger ? "danger" : "primary"} pending={pending} disabledReason={disabledReason}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog {...dialog} footer={footer} onSubmit={onConfirm} />;
}
