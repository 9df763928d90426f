import { TOOL_ACTION } from "./authorize";
import type { Entity } from "./entity";
import type { ToolMap } from "./tool-map";

/** `tool` is a plain name. `files` are the resolved paths that the call names. */
export type ToolUse = { tool: string; args: Record<string, unknown>; files?: readonly string[] };

/** Reading and completing one's own work pass under any grant, even one that has ended. */
export const OWN_WORK_TOOLS: ReadonlySet<string> = new Set(["tasks_list", "tasks_complete"]);

/** Orgate's tools that name agents, with the argument that does. Any other tool may ignore such an argument. */
const AGENT_ARGUMENTS = new Map([
  ["send_to_agent", "agent_id"],
  ["spawn_agent", "agent_id"],
  ["schedule_task", "agent_id"],
  ["agent_status", "agent_id"],
  ["agent_update", "agent_id"],
  ["tasks_create", "assigned_to"],
  ["tasks_update", "assigned_to"],
  ["grants_create", "delegate"],
]);

/** The action that a tool call is, and all that it is on. No resources means that a mapped tool's argument is unusable. */
export function meaningOf({ tool, args, files = [] }: ToolUse, map: ToolMap): { action: string; resources: Entity[] } {
  const mapped = map.get(tool);
  if (mapped) {
    const values = [args[mapped.resource_argument]].flat();
    const ids = values.every((value) => isText(value) || Number.isSafeInteger(value)) ? values.map(String) : [];
    const type = mapped.resource_type;
    return { action: mapped.action, resources: ids.map((id) => ({ type, id })) };
  }
  const named = [
    ...files.map((id) => ({ type: "File", id })),
    ...agentsNamed(tool, args).map((id) => ({ type: "Agent", id })),
  ];
  return { action: TOOL_ACTION + tool, resources: named.length > 0 ? named : [{ type: "Tool", id: tool }] };
}

function agentsNamed(tool: string, args: Record<string, unknown>): string[] {
  if (tool === "create_task" && Array.isArray(args.steps))
    return [...new Set(args.steps.map((step: { agent?: unknown } | null) => step?.agent).filter(isText))];
  const argument = AGENT_ARGUMENTS.get(tool);
  return argument ? [args[argument]].filter(isText) : [];
}

function isText(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}
