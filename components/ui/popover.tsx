"use client";

import { clsx } from "clsx";
import * as Primitive from "radix-ui/popover";
import type { ReactElement, ReactNode } from "react";

interface PopoverProps extends Primitive.PopoverProps {
  trigger: ReactElement;
  label: string;
  className?: string;
}

export function Popover({ trigger, label, className, children, ...root }: PopoverProps): ReactNode {
  return (
    <Primitive.Root modal {...root}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          aria-label={label}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          className={clsx(
            "overlay max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-1rem)]",
            className,
          )}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
