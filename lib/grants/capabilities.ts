import { toolsOf, type Profile } from "@/lib/home/agent-file";

const OWN_PREFIX = "mcp__orgate__";

/** Claude Code calls Orgate's own tools `mcp__orgate__<name>`. They go by their plain names everywhere. */
export function plainToolName(tool: string): string {
  return tool.startsWith(OWN_PREFIX) ? tool.slice(OWN_PREFIX.length) : tool;
}

/**
 * Whether an agent's `[capabilities]` give it a tool. An entry for part of one, such as `Bash(git:*)`, cannot be judged
 * here, so it counts against the agent in either list.
 */
export function hasTool(profile: Profile | null | undefined, tool: string): boolean {
  const allowed = toolsOf(profile, "allowed_tools");
  return !isDenied(profile, tool) && (allowed.length === 0 || allowed.some((entry) => covers(entry, tool)));
}

/** Outside a grant, a list of only the runtime's built-in tools leaves the gateway's own alone, as it does in DuDuClaw. */
export function hasGatewayTool(profile: Profile | null | undefined, tool: string): boolean {
  const onlyBuiltIns = toolsOf(profile, "allowed_tools").every((entry) => /^[A-Z]/.test(entry.trim()));
  return onlyBuiltIns ? !isDenied(profile, tool) : hasTool(profile, tool);
}

function isDenied(profile: Profile | null | undefined, tool: string): boolean {
  const denied = toolsOf(profile, "denied_tools").map((entry) => entry.replace(/\(.*/s, ""));
  return denied.some((entry) => covers(entry, tool) || entry.trim().toLowerCase() === tool.toLowerCase());
}

function covers(written: string, tool: string): boolean {
  // Orgate's tools stand in for DuDuClaw's of the same names.
  const entry = written.trim().replace(/^mcp__duduclaw(?=__|$)/, "mcp__orgate");
  // Claude Code's built-in tools start with a capital, and Orgate's do not.
  const spellings = /^(mcp__|[A-Z])/.test(tool) ? [tool, tool.replace(/^mcp__.+?__/, "")] : [tool, OWN_PREFIX + tool];
  return spellings.some((name) =>
    entry.endsWith("*") ? name.startsWith(entry.slice(0, -1)) : name === entry || name.startsWith(`${entry}__`),
  );
}
