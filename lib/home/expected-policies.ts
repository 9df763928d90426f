import { FILES } from "@/lib/files/paths";
import { PRESENT, vanished, type ReadExpected } from "./outline";

const COMMENTS_AND_STRINGS = /\/\/.*|"(?:[^"\\]|\\.)*"/g;

/** Losing permits only denies more, so the file is expected only while it holds a forbid. */
export const expectedPolicies: ReadExpected<string> = (text, expected) => {
  const code = (text ?? "").replaceAll(COMMENTS_AND_STRINGS, "");
  // Commenting the last forbid out is an edit, and no loss.
  if (expected !== undefined && !text?.trim()) throw vanished(FILES.policies, text);
  return { value: text ?? "", outline: /\bforbid\s*\(/.test(code) ? PRESENT : undefined };
};
