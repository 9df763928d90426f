import type { Folder } from "@/lib/policy/edits";
import type { Placement } from "@/lib/policy/org";
import type { Json } from "@/lib/policy/rules";
import { toJson } from "@/lib/toml/json";
import { isTable, parseToml, type Table } from "@/lib/toml/parse";
import { renderTable, renderValue } from "@/lib/toml/render";
import { outlineOf, parseWhole, type KeyPath, type ReadExpected } from "./outline";

/** What Orgate takes from an agent.toml. Other sections may hold secrets, and none of them is kept here. */
export type Profile = {
  name: string;
  display_name: string;
  role: string;
  /** "active" when the file sets none. */
  status: string;
  /** A copy of the placement that decides nothing. */
  mirror: Placement;
  capabilities: Record<string, Json>;
  permissions: Record<string, Json>;
};

export function readAgentFile(file: string, text: string): Profile {
  return profileIn(parseToml(file, text));
}

/** Reads a listed agent's file, which has a problem if it is less than it was. Null if there never was one. */
export function expectedAgentFile(file: string): ReadExpected<Profile | null> {
  return (text, expected) => {
    const table = parseWhole(file, text, expected);
    const value = text === null ? null : profileIn(table);
    return { value, outline: value ? outlineOf(table, limitsOf(value)) : undefined };
  };
}

/** The keys without which the agent could do more. */
function limitsOf(profile: Profile): KeyPath[] {
  const withheld = Object.keys(profile.permissions).filter((key) => profile.permissions[key] !== true);
  const lists = (["allowed_tools", "denied_tools"] as const).filter((list) => toolsOf(profile, list).length > 0);
  return [
    ...(profile.status === "active" ? [] : [["agent", "status"]]),
    ...withheld.filter((key) => key.startsWith("can_")).map((key) => ["permissions", key]),
    ...lists.map((list) => ["capabilities", list]),
  ];
}

function profileIn({ agent, capabilities, permissions }: Table): Profile {
  const own = isTable(agent) ? agent : {};
  const field = (key: string): string => (typeof own[key] === "string" ? own[key] : "");
  const section = (table: unknown): Record<string, Json> =>
    isTable(table) ? (toJson(table) as Record<string, Json>) : {};
  return {
    name: field("name"),
    display_name: field("display_name"),
    role: field("role"),
    status: own.status === undefined ? "active" : field("status") || renderValue(own.status),
    mirror: { reports_to: field("reports_to"), department: field("department") },
    capabilities: section(capabilities),
    permissions: section(permissions),
  };
}

/** Whether a status is one that DuDuClaw gives an agent that is not coming back. */
export function isGone(status: string): boolean {
  return status === "deleted" || status === "terminated";
}

/** A capability list of a profile. An empty `allowed_tools` means all tools. */
export function toolsOf(profile: Profile | null | undefined, list: "allowed_tools" | "denied_tools"): string[] {
  return [profile?.capabilities[list] ?? []].flat().map(String);
}

const DEFAULT_PERMISSIONS = {
  can_send_cross_agent: true,
  can_modify_own_skills: true,
  can_modify_own_soul: false,
  can_schedule_tasks: true,
  allowed_channels: [],
};

// DuDuClaw loads no agent that lacks one of these sections, and it wants 12.0 as a float.
const GATEWAY_SECTIONS = `[model]
preferred = "claude-sonnet-4-6"
fallback = "claude-haiku-4-5"
account_pool = []

[container]
timeout_ms = 1800000
max_concurrent = 1
readonly_project = true

[heartbeat]
enabled = false
interval_seconds = 3600
max_concurrent_runs = 1
cron = ""

[budget]
monthly_limit_cents = 5000
warn_threshold_percent = 80
hard_stop = true

[evolution]
skill_auto_activate = false
skill_security_scan = true
max_silence_hours = 12.0
`;

export function renderAgentFile(id: string, folder: Folder, { reports_to, department }: Placement): string {
  const { display_name, role = "specialist", capabilities = {} } = folder;
  const agent = {
    name: id,
    display_name,
    role,
    status: "active",
    trigger: `@${id}`,
    reports_to,
    department,
    icon: "🤖",
  };
  const permissions = { ...DEFAULT_PERMISSIONS, ...folder.permissions, can_create_agents: false };
  const sections = Object.entries({ agent, permissions, capabilities })
    .map(([name, table]) => [name, Object.entries(table)] as const)
    .filter(([, entries]) => entries.length > 0)
    .map(([name, entries]) => renderTable([name], entries));
  return [...sections, GATEWAY_SECTIONS].join("\n");
}
