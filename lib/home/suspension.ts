import { createHash } from "node:crypto";
import type { Text } from "@/lib/common/text";
import type { Row } from "@/lib/policy/org";
import type { Profile } from "./agent-file";
import type { Suspension } from "./seen";

const RESUMES_WITHIN_MS = 10 * 60_000;

const hashes = new WeakMap<Profile, string>();

/** All that Orgate goes by of an agent. One that comes back with another imprint may be someone else. */
export function imprintOf(row: Row | undefined, profile: Profile | null): string {
  if (profile && !hashes.has(profile))
    hashes.set(profile, createHash("sha256").update(JSON.stringify(profile)).digest("base64url").slice(0, 22));
  return JSON.stringify([profile && hashes.get(profile), row?.reports_to, row?.department]);
}

/** Why an agent is suspended. */
export type SuspensionCause = "gone" | "no_folder" | "no_row" | "unreadable" | "changed" | "late";

/** Undefined if it is back as it was, in time. */
export function causeOnReturn({ since, imprint }: Suspension, now: string): SuspensionCause | undefined {
  if (now !== imprint) return "changed";
  return Date.now() - Date.parse(since) > RESUMES_WITHIN_MS ? "late" : undefined;
}

const CAUSES: Record<SuspensionCause, Text> = {
  gone: { en: "it disappeared by an edit made outside Orgate", zh: "它因 Orgate 以外的修改而消失" },
  no_folder: { en: "its folder is missing", zh: "它的資料夾不見了" },
  no_row: { en: "its row in org.toml is missing", zh: "org.toml 中它的那一筆不見了" },
  unreadable: { en: "it disappeared, and its files cannot be read yet", zh: "它曾經消失，目前檔案仍無法讀取" },
  changed: {
    en: "it disappeared, and what now has its id is not as it was",
    zh: "它曾經消失，而現在使用這個 ID 的與原本不同",
  },
  late: { en: "it disappeared more than ten minutes ago, and is back", zh: "它在十多分鐘前消失，現在已經回來" },
};

export function describeSuspension(id: string, cause: SuspensionCause): Text {
  return { en: `${id} is suspended: ${CAUSES[cause].en}.`, zh: `${id} 已被凍結：${CAUSES[cause].zh}。` };
}
