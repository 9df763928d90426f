import type { Entity } from "@/lib/cedar/entity";
import { quote } from "@/lib/common/text";
import type { ToolMapping } from "@/lib/home/settings-file";
import { plainToolName, TOOL_ACTION, type ToolUse } from "./capabilities";

/** Reading and completing one's own work are no matter for a grant, even one that has ended. */
export const OWN_WORK_TOOLS: ReadonlySet<string> = new Set(["tasks_list", "task_status", "tasks_complete"]);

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

const FILE_TOOLS = ["Read", "Grep", "Glob", "Write", "Edit", "MultiEdit", "NotebookEdit"];

/** Whether a call of a tool can ever name something within a scope. */
export function canName(tool: string, { type, id }: Entity): boolean {
  if (type === "Tool" && id === "*") return true;
  if (FILE_TOOLS.includes(tool)) return type === "File" || type === "Folder";
  const namesAgents = AGENT_ARGUMENTS.has(tool) || tool === "create_task";
  return type === "Tool" ? id === tool : namesAgents && (type === "Agent" || type === "Department");
}

export type Meaning = { action: string; resources: Entity[]; fault?: string };

/** A tool call as the action `tool.<name>`, on the files and agents that it names. */
export function plainMeaningOf({ tool, args, files = [] }: ToolUse): Meaning {
  const named = [
    ...files.map((id) => ({ type: "File", id })),
    ...agentsNamed(tool, args).map((id) => ({ type: "Agent", id })),
  ];
  return { action: TOOL_ACTION + tool, resources: named.length > 0 ? named : [{ type: "Tool", id: tool }] };
}

/** What settings.toml makes of a tool call, if anything, or why its mapping cannot be applied. */
export function mappedMeaningOf(use: ToolUse, mappings: ReadonlyMap<string, ToolMapping>): Meaning | undefined {
  const { tool, args, files = [] } = use;
  const mapping = [...mappings].find(([name]) => plainToolName(name) === tool)?.[1];
  if (!mapping) return undefined;
  const { action, resource_argument: argument, resource_type: type } = mapping;
  if (argument === undefined && type === undefined) return { ...plainMeaningOf(use), action };
  if (argument === undefined || type === undefined)
    return { action, resources: [], fault: "its mapping needs both resource_argument and resource_type" };
  // A file tool's paths come with their symlinks followed, which its argument does not.
  const values = type === "File" && files.length > 0 ? files : [args[argument]].flat();
  if (values.length === 0 || !values.every((value) => isText(value) || Number.isSafeInteger(value)))
    return { action, resources: [], fault: `its argument ${quote(argument)} must name what it acts on` };
  return { action, resources: values.map((value) => ({ type, id: String(value) })) };
}

/** The agents to whom a call of one of Orgate's tools would hand work. */
export function recipientsOf({ tool, args }: ToolUse): string[] {
  return tool.startsWith("agent_") ? [] : agentsNamed(tool, args);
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
