"use client";

import type { ReactNode } from "react";
import type { Text } from "@/lib/common/text";
import { useT } from "./language";

/** The options of a `Select`, from a table of values and their labels. */
export function Options({ labels }: { labels: Record<string, Text> }): ReactNode {
  const t = useT();
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {t(label)}
    </option>
  ));
}
