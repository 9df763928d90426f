"use client";

import type { ReactNode } from "react";
import { useT } from "@/components/ui/language";
import type { Preview } from "@/lib/changes/preview";
import { text } from "./text";

const LINES = {
  context: { sign: " ", className: "text-muted" },
  added: { sign: "+", className: "bg-success-soft text-success" },
  removed: { sign: "-", className: "bg-warning-soft text-warning" },
};

export function FileDiff({ diff, file_count }: Pick<Preview, "diff" | "file_count">): ReactNode {
  const t = useT();
  return (
    <div className="space-y-2">
      {diff.map(({ file, moved_to, lines, more_lines }, position) => (
        <figure key={position} className="overflow-hidden rounded-md border font-mono text-xs/5 wrap-anywhere">
          <figcaption className="bg-sunken px-3 py-1">
            {file} {moved_to && <span className="text-muted">{t(text.movedTo(moved_to))}</span>}
          </figcaption>
          {lines.map((line, index) => (
            <div key={index} className={`px-3 whitespace-pre-wrap ${LINES[line.kind].className}`}>
              {`${LINES[line.kind].sign} ${line.text}`}
            </div>
          ))}
          {more_lines > 0 && <p className="px-3 text-muted">{t(text.moreLines(more_lines))}</p>}
        </figure>
      ))}
      {file_count > diff.length && <p className="text-muted">{t(text.moreFiles(file_count - diff.length))}</p>}
    </div>
  );
}
