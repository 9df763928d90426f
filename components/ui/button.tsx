"use client";

import { clsx } from "clsx";
import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { Link } from "./link";
import { toast } from "./toast";

const VARIANTS = {
  primary: "bg-accent-solid text-white shadow-control hover:brightness-95",
  secondary: "border border-line-strong bg-surface text-ink shadow-control hover:bg-sunken",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger-solid text-white shadow-control hover:brightness-95",
  "danger-outline": "border border-line-strong bg-surface text-danger shadow-control hover:bg-danger-soft",
};
const SIZES = { sm: "h-7 px-2 text-xs", md: "h-8 px-3 text-sm", icon: "size-8" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

export function buttonClass({ variant = "secondary", size = "md" }: Look = {}): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap",
    "disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-not-allowed aria-disabled:opacity-50",
    VARIANTS[variant],
    SIZES[size],
  );
}

export interface ButtonProps extends ComponentProps<"button">, Look {
  pending?: boolean;
  /** Disables the button but keeps it focusable, and tells why on hover, on press and to screen readers. */
  disabledReason?: string | false | null;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, icon: Icon, pending, disabledReason, className, children, onClick, ...rest } = props;
  const blocked = Boolean(pending || disabledReason);

  function explain(event: MouseEvent): void {
    event.preventDefault();
    if (disabledReason) toast(disabledReason, "info");
  }

  return (
    <button
      type="button"
      title={disabledReason || undefined}
      aria-disabled={blocked || undefined}
      aria-busy={pending || undefined}
      className={clsx(buttonClass({ variant, size }), className)}
      onClick={blocked ? explain : onClick}
      {...rest}
    >
      {pending ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...props }: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return <Button variant="ghost" size="icon" aria-label={label} title={props.disabledReason || label} {...props} />;
}

export function ButtonLink(props: ComponentProps<typeof Link> & Look): ReactNode {
  const { variant, size, icon: Icon, className, children, ...rest } = props;
  return (
    <Link className={clsx(buttonClass({ variant, size }), className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
