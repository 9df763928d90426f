import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Next's link without prefetching: a sidebar or a table would otherwise request dozens of pages at once. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
