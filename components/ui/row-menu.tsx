"use client";

import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button";
import { common } from "./common-text";
import { useT } from "./language";
import { Menu, MenuItem } from "./menu";

interface RowMenuProps {
  /** What the row is about. */
  name: string;
  onEdit?(): void;
  onRemove?(): void;
  /** More `MenuItem`s, between those two. */
  children?: ReactNode;
}

/** The menu at the end of a row. */
export function RowMenu({ name, onEdit, onRemove, children }: RowMenuProps): ReactNode {
  const t = useT();
  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={t(common.actionsFor(name))} className="-my-1.5 align-middle" />}>
      {onEdit && (
        <MenuItem icon={Pencil} onSelect={onEdit}>
          {t(common.edit)}
        </MenuItem>
      )}
      {children}
      {onRemove && (
        <MenuItem danger icon={Trash2} onSelect={onRemove}>
          {t(common.remove)}
        </MenuItem>
      )}
    </Menu>
  );
}
