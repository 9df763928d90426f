"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import * as Primitive from "radix-ui/dialog";
import { type FormEvent, type ReactNode, useRef } from "react";
import { IconButton } from "./button";
import { Callout } from "./callout";
import { useT } from "./language";
import { useReturnFocus } from "./return-focus";
import { text } from "./text";

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl" };

export interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  footer?: ReactNode;
  /** Stays in view above the footer, however far the content is scrolled. */
  error?: ReactNode;
  onClose(): void;
  /** Called by Enter in a field, and by a `type="submit"` button. */
  onSubmit?(form: FormData): void;
  children?: ReactNode;
}

/** Open for as long as it is mounted: `{editing && <Dialog …/>}`. Its state thus starts fresh each time. */
export function Dialog({
  title,
  description,
  size = "sm",
  footer,
  error,
  onClose,
  onSubmit,
  children,
}: DialogProps): ReactNode {
  const t = useT();
  const hasProse = useRef(false);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    // React events cross portals, and would submit a form that this dialog was opened from.
    event.stopPropagation();
    onSubmit?.(new FormData(event.currentTarget));
  }

  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-scrim p-3 sm:pt-[7vh]">
          <Primitive.Content
            className={clsx("overlay relative flex max-h-full w-full flex-col", WIDTHS[size])}
            onCloseAutoFocus={useReturnFocus()}
            // A stray click must not throw away what was typed.
            onInteractOutside={(event) => onSubmit && event.preventDefault()}
            // Nor must an Escape that was meant for a picker, once there is more to lose than a name.
            onEscapeKeyDown={(event) => hasProse.current && !confirm(t(text.discard)) && event.preventDefault()}
            {...(!description && { "aria-describedby": undefined })}
          >
            <div className="space-y-1 py-4 pr-12 pl-5 wrap-anywhere">
              <Primitive.Title className="text-base font-semibold">{title}</Primitive.Title>
              {description && <Primitive.Description className="text-muted">{description}</Primitive.Description>}
            </div>
            <form
              onSubmit={submit}
              onInput={({ target }) => (hasProse.current ||= target instanceof HTMLTextAreaElement)}
              className="flex min-h-0 flex-col"
            >
              {children && <div className="relative space-y-4 overflow-y-auto px-5 pt-1 pb-5">{children}</div>}
              {error && (
                <Callout tone="danger" className="mx-5 mb-3 max-h-[30dvh] shrink-0 overflow-y-auto">
                  {error}
                </Callout>
              )}
              {footer && <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">{footer}</div>}
            </form>
            <IconButton icon={X} label={t(text.close)} onClick={onClose} className="absolute top-3 right-3" />
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
