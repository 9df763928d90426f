import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

/** A bordered surface. It has no padding of its own, so that lists and tables reach its edges. */
export function Card({ className, ...props }: ComponentProps<"div">): ReactNode {
  return <div className={clsx("min-w-0 rounded-lg border bg-surface", className)} {...props} />;
}
