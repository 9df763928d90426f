import { FILES } from "@/lib/files/paths";
import { fileRefusals } from "@/lib/files/refusals";
import { parseToml } from "@/lib/toml/parse";

/**
 * What each agent is for, by id. They have a file of their own because an agent can edit its folder, and DuDuClaw
 * drops the keys that it does not know whenever it writes org.toml.
 */
export type Descriptions = ReadonlyMap<string, string>;

export function readDescriptionsFile(text: string | null): Descriptions {
  const entries = Object.entries(parseToml(FILES.descriptions, text ?? ""));
  const [key] = entries.find(([, value]) => typeof value !== "string") ?? [];
  if (key !== undefined) throw fileRefusals.file_value({ file: FILES.descriptions, key, expected: "string" });
  return new Map(entries as [string, string][]);
}
