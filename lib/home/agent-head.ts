import { readAgentFile, type Profile } from "./agent-file";
import { agentFile } from "./paths";
import { readText } from "./read-text";
import { attempt } from "./watched";

export type AgentHead = Pick<Profile, "display_name" | "mirror">;

/**
 * The name and mirror in an agent.toml, or null if they cannot be had. It parses no further than `[agent]`,
 * and so says nothing on whether the rest is valid. It is for listings, never for decisions.
 */
export function readAgentHead(dir: string, id: string): AgentHead | null {
  const file = agentFile(id);
  const text = attempt(() => readText(dir, file)).value;
  if (!text) return null;
  const read = (part: string): Profile | undefined => attempt(() => readAgentFile(file, part)).value;
  // A cut that falls inside a multi-line value does not parse, and then the whole file is read.
  return read(upToEndOfAgent(text)) ?? read(text) ?? null;
}

function upToEndOfAgent(text: string): string {
  const start = text.search(/^\[agent\]/m);
  const end = start < 0 ? -1 : text.indexOf("\n[", start);
  return end < 0 ? text : text.slice(0, end + 1);
}
