import { Refusal } from "@/lib/common/refusal";
import { unresolvedName } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { agentsMeantBy } from "@/lib/visibility";

/** In every tool, the arguments of these names hold an agent. */
const AGENT_KEYS = new Set(["agent_id", "agent", "assigned_to", "delegate", "reports_to"]);

/**
 * Puts ids in place of names, before anything is decided. What names nobody stays as it was typed, for the gate to
 * refuse and log, and is added to `unmatched`.
 */
export function withAgentIds(snapshot: Snapshot, caller: string, input: unknown, unmatched: string[]): unknown {
  const idFor = (typed: string): string => {
    const matches = typed.trim() ? agentsMeantBy(snapshot, caller, typed) : [typed];
    if (matches.length === 0) unmatched.push(typed);
    if (matches.length <= 1) return matches[0] ?? typed;
    const { code, text } = unresolvedName(typed, matches);
    throw new Refusal(code, 422, text);
  };
  const walk = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(walk);
    if (typeof value !== "object" || value === null) return value;
    const isAgent = "type" in value && (value.type === "Agent" || value.type === "agent");
    const entries = Object.entries(value).map(([key, inner]) => {
      const holdsAgent = AGENT_KEYS.has(key) || (isAgent && key === "id" && inner !== "*");
      return [key, holdsAgent && typeof inner === "string" ? idFor(inner) : walk(inner)];
    });
    return Object.fromEntries(entries);
  };
  return walk(input);
}
