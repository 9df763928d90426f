import { toolsOf } from "@/lib/home/agent-file";
import type { ProfileReading } from "@/lib/home/agent-folders";
import { matchesPart, partsOf } from "./tool-parts";
import { deny, type Verdict } from "./verdict";

/** One call of a tool. `tool` is a plain name. */
export type ToolUse = {
  tool: string;
  args: Record<string, unknown>;
  /** The paths that it names, resolved, and the folder in which it is made. */
  files?: readonly string[];
  cwd?: string;
  /** For a shell tool: each program that it starts, with its arguments. Undefined if they cannot all be told. */
  commands?: () => readonly string[][] | undefined;
};

export const OWN_PREFIX = "mcp__orgate__";

/** The tools that do the same as a denied one: always, or on a denied path. */
const SIBLINGS = {
  whole: new Map([
    ["Bash", ["Monitor", "PowerShell"]],
    ["Edit", ["MultiEdit"]],
  ]),
  byPath: new Map([
    ["Read", ["Grep", "Glob"]],
    ["Edit", ["Write", "NotebookEdit"]],
    ["Write", ["Edit", "MultiEdit", "NotebookEdit"]],
  ]),
};

/** Claude Code calls Orgate's own tools `mcp__orgate__<name>`. They go by their plain names everywhere. */
export function plainToolName(tool: string): string {
  return tool.startsWith(OWN_PREFIX) ? tool.slice(OWN_PREFIX.length) : tool;
}

export const TOOL_ACTION = "tool.";

export function canonicalAction(action: string): string {
  return action.startsWith(TOOL_ACTION) ? TOOL_ACTION + plainToolName(action.slice(TOOL_ACTION.length)) : action;
}

/** Why an agent's `[capabilities]` do not give it a tool call, if so. */
export function capabilityDenial(
  agent: string,
  { value: profile, problem }: ProfileReading,
  use: ToolUse,
  underGrant: boolean,
): Verdict | undefined {
  if (problem) return deny.capabilities_unavailable({ agent });
  const [allowed, denied] = [toolsOf(profile, "allowed_tools"), toolsOf(profile, "denied_tools")];
  // Outside a grant, a list of only the runtime's built-in tools leaves the gateway's own alone, as it does in DuDuClaw.
  const isExempt = !underGrant && isGatewayTool(use.tool) && allowed.every((entry) => isBuiltIn(entry.trim()));
  const entry = denied.find((one) => denies(one, use));
  if (entry) return deny.tool_not_allowed({ agent, tool: readEntry(entry).pattern ? entry.trim() : use.tool });
  return allowed.length === 0 || isExempt || isAllowed(allowed, use)
    ? undefined
    : deny.tool_not_allowed({ agent, tool: use.tool });
}

/** Claude Code's built-in tools start with a capital, and Orgate's do not. */
function isBuiltIn(tool: string): boolean {
  return /^[A-Z]/.test(tool);
}

function isGatewayTool(tool: string): boolean {
  return !isBuiltIn(tool) && !/^mcp__(?!duduclaw__)/.test(tool);
}

/** `Bash(git:*)` is the name `Bash` and the pattern `git:*`. */
function readEntry(entry: string): { name: string; pattern?: string } {
  const [, name = "", pattern] = /^([^(]*)(?:\((.*?)\)?)?$/s.exec(entry.trim())!;
  return { name: name.trim(), pattern: pattern === "*" ? undefined : pattern };
}

/** Each part of the call must be listed. One that cannot be told is not. */
function isAllowed(list: readonly string[], use: ToolUse): boolean {
  const patterns = list.map(readEntry).flatMap(({ name, pattern }) => (covers(name, use.tool) ? [pattern] : []));
  if (patterns.length === 0 || patterns.includes(undefined)) return patterns.length > 0;
  return partsOf(use)?.every((part) => patterns.some((pattern) => matchesPart(pattern!, part, use, "allow"))) ?? false;
}

/** Any part of the call that is listed denies it, and so does one that cannot be told. */
function denies(entry: string, use: ToolUse): boolean {
  const { name, pattern } = readEntry(entry);
  const siblings = [...(SIBLINGS.whole.get(name) ?? []), ...((pattern && SIBLINGS.byPath.get(name)) || [])];
  const isSibling = siblings.includes(use.tool) && (name !== "Bash" || use.args.command !== undefined);
  // Codex writes a hyphen in the name of an MCP tool as an underscore.
  const isCovered = covers(name.replaceAll("-", "_"), use.tool.replaceAll("-", "_"));
  if (!isSibling && !isCovered && name.toLowerCase() !== use.tool.toLowerCase()) return false;
  return pattern === undefined || (partsOf(use)?.some((part) => matchesPart(pattern, part, use, "deny")) ?? true);
}

function covers(written: string, called: string): boolean {
  // Orgate's tools stand in for DuDuClaw's of the same names.
  const [entry, tool] = [written, called].map((name) => name.replace(/^mcp__duduclaw(?=__|$)/, "mcp__orgate")) as [
    string,
    string,
  ];
  const spellings = /^(mcp__|[A-Z])/.test(tool) ? [tool, tool.replace(/^mcp__.+?__/, "")] : [tool, OWN_PREFIX + tool];
  return spellings.some((name) =>
    entry.endsWith("*") ? name.startsWith(entry.slice(0, -1)) : name === entry || name.startsWith(`${entry}__`),
  );
}
