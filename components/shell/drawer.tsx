"use client";

import { X } from "lucide-react";
import * as Primitive from "radix-ui/dialog";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { useReturnFocus } from "@/components/ui/return-focus";
import { text } from "./text";

/** Holds the sidebar in a narrow window. */
export function Drawer({ onClose, children }: { onClose(): void; children: ReactNode }): ReactNode {
  const t = useT();
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 bg-scrim" />
        <Primitive.Content
          aria-describedby={undefined}
          onCloseAutoFocus={useReturnFocus()}
          className="fixed inset-y-0 left-0 z-40 w-72 max-w-[85vw] border-r bg-canvas shadow-overlay"
        >
          <Primitive.Title className="sr-only">{t(text.pages)}</Primitive.Title>
          <IconButton icon={X} label={t(text.closeMenu)} onClick={onClose} className="absolute top-2.5 right-2" />
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
