"use client";

import { clsx } from "clsx";
import { Check, type LucideIcon } from "lucide-react";
import * as Primitive from "radix-ui/dropdown-menu";
import type { ReactElement, ReactNode } from "react";

const ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded px-2 outline-none data-disabled:opacity-50 data-highlighted:bg-hover";

interface MenuProps {
  trigger: ReactElement;
  align?: "start" | "end";
  children: ReactNode;
}

export function Menu({ trigger, align = "end", children }: MenuProps): ReactNode {
  return (
    <Primitive.Root modal={false}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content align={align} sideOffset={4} collisionPadding={8} className="overlay min-w-48 p-1">
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

export function MenuItem(props: Primitive.DropdownMenuItemProps & { icon?: LucideIcon; danger?: boolean }): ReactNode {
  const { icon: Icon, danger, children, ...rest } = props;
  return (
    <Primitive.Item className={clsx(ITEM, danger && "text-danger")} {...rest}>
      {Icon && <Icon className={danger ? undefined : "text-muted"} />}
      {children}
    </Primitive.Item>
  );
}

interface MenuChoiceProps<Value extends string> {
  label: string;
  value: Value;
  onChange(value: Value): void;
  options: readonly { value: Value; label: ReactNode }[];
}

export function MenuChoice<Value extends string>({
  label,
  value,
  onChange,
  options,
}: MenuChoiceProps<Value>): ReactNode {
  return (
    <Primitive.RadioGroup aria-label={label} value={value}>
      <Primitive.Label className="px-2 py-1 text-xs text-muted">{label}</Primitive.Label>
      {options.map((option) => (
        <Primitive.RadioItem
          key={option.value}
          value={option.value}
          onSelect={() => onChange(option.value)}
          className={ITEM}
        >
          {option.label}
          <Primitive.ItemIndicator className="ml-auto text-accent">
            <Check />
          </Primitive.ItemIndicator>
        </Primitive.RadioItem>
      ))}
    </Primitive.RadioGroup>
  );
}
