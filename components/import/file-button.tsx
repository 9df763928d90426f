"use client";

import { Upload } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { LIMITS } from "@/lib/common/limits";
import type { Translate } from "@/lib/common/text";
import { text } from "./text";

/** A copy in memory, so that what is saved is what was reviewed even if the file is edited meanwhile. */
export async function holdFile(file: File, t: Translate): Promise<File> {
  if (file.size > LIMITS.fileBytes) throw new Error(t(text.tooLarge));
  return new File([await file.arrayBuffer()], file.name);
}

export function FileButton({
  accept,
  onFile,
  ...button
}: ButtonProps & { accept: string; onFile(file: File): void }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} onClick={() => input.current?.click()} {...button} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Lets the same file be chosen again once it has been corrected.
          target.value = "";
        }}
      />
    </>
  );
}
