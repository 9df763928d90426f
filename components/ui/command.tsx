"use client";

import { Command } from "cmdk";
import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

/** The parts of a list that is searched by typing, for use inside cmdk's `Command`. */
export function CommandInput(props: ComponentProps<typeof Command.Input>): ReactNode {
  return (
    <div className="flex shrink-0 items-center gap-2 border-b px-3">
      <Search className="text-muted" />
      <Command.Input className="h-10 min-w-0 flex-1 outline-none" {...props} />
    </div>
  );
}

export function CommandItem(props: ComponentProps<typeof Command.Item>): ReactNode {
  return (
    <Command.Item
      className="flex h-8 cursor-pointer items-center gap-2 rounded px-2 aria-selected:bg-hover"
      {...props}
    />
  );
}
