import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { PRESENT, vanished, type ReadExpected } from "./outline";

const COMMENTS_AND_STRINGS = /\/\/.*|"(?:[^"\\]|\\.)*"/g;

/** Losing permits only denies more, so the file is expected only while it holds a forbid. */
export const expectedPolicies: ReadExpected<string> = (text, expected) => {
  const code = (text ?? "").replaceAll(COMMENTS_AND_STRINGS, "");
  // Commenting the last forbid out is an edit, and no loss.
  if (expected !== undefined && !text?.trim()) throw vanished(FILES.policies, text);
  // Cut inside a policy, it would not parse. Cut inside a comment, it would.
  if (
    expected !== undefined &&
    !/forbid/i.test(text!) &&
    text!
      .slice(text!.lastIndexOf("\n") + 1)
      .trimStart()
      .startsWith("//")
  )
    throw fileRefusals.file_cut({ file: FILES.policies, key: "forbid" });
  return { value: text ?? "", outline: /\bforbid\s*\(/.test(code) ? PRESENT : undefined };
};
