import { ALLOW_REASONS } from "@/lib/policy/decide";
import type { Edit } from "@/lib/policy/edits";
import { isAgentId } from "@/lib/policy/ids";
import { agentsTouchedBy } from "@/lib/policy/touched-agents";
import { presentationOf, type AuditKind } from "./event-table";

/**
 * A row of either log, from either program, in one shape. It holds only fields known to be safe: DuDuClaw also logs
 * each call's input and result, which may hold anything.
 */
export type AuditRow = {
  /** Milliseconds since the epoch. */
  time: number;
  kind: AuditKind;
  /** The event's type, or the tool's name. */
  event: string;
  /** The agent or the account that acted. */
  who: string;
  /** Whom or what it was about; a plan has one for each step, and a change every agent that it touches. */
  targets: string[];
  /** A delegation or a change whose row does not name every target. */
  incomplete: boolean;
  reason: string;
  details: Record<string, string>;
};

type Fields = Record<string, unknown>;

const LONGEST_VALUE = 500;

/** DuDuClaw names the target of an allowed delegation only inside the call's input, under these arguments. */
const TARGET_ARGUMENTS = new Map([
  ["send_to_agent", "agent_id"],
  ["spawn_agent", "agent_id"],
  ["schedule_task", "agent_id"],
  ["tasks_create", "assigned_to"],
  ["tasks_update", "assigned_to"],
  ["create_task", "agent"],
]);
const ALLOWED = new Set<unknown>(ALLOW_REASONS);

/** Undefined for a line that is torn, or is no row of these logs. */
export function readRow(line: string): AuditRow | undefined {
  let fields: Fields | null;
  try {
    fields = JSON.parse(line) as Fields | null;
  } catch {
    return undefined;
  }
  const time = Date.parse(textOf(fields?.timestamp));
  if (!fields || Number.isNaN(time)) return undefined;
  if (typeof fields.event_type === "string") return securityEvent(time, textOf(fields.event_type), fields);
  return typeof fields.tool_name === "string" ? toolCall(time, textOf(fields.tool_name), fields) : undefined;
}

function securityEvent(time: number, event: string, fields: Fields): AuditRow {
  const given = (fields.details ?? {}) as Fields;
  const { kind, shownKeys } = presentationOf(event);
  const about = textOf(fields.agent_id);
  const details = shownDetails(given, shownKeys);
  // `agent_id` is the target of a delegation or of something done through Orgate, and otherwise the one who acted.
  const isAsked = given.path_kind === "authzen";
  let [who, target] = [about, textOf((given.resource as Fields | null)?.id ?? (isAsked && given.resource))];
  if (kind === "denial" || kind === "delegation") [who, target] = [details.sender ?? "", textOf(given.target) || about];
  else if (details.via && kind !== "blocked") [who, target] = [details.actor ?? "", about];
  if (kind === "account" && details.email && details.email !== who) target = details.email;
  for (const key of ["actor", "sender"]) if (details[key] === who) delete details[key];
  // Only the decision API's own words: another program may log a block under the same name.
  if (kind === "blocked" && !isAsked) delete details.message;
  const named = [target, ...(kind === "account" ? [about] : []), ...listOf(given.touched).map(textOf)];
  const edits = kind === "change" && !given.touched ? listOf(given.edits).filter(isFields) : [];
  named.push(...agentsTouchedBy(edits as Edit[]).map(textOf));
  if (event.startsWith("guardrail_")) named.push(...readGuardrail(given, details));
  // Orgate 0.2 named no agents beyond the edits that it listed.
  const incomplete = kind === "change" && !given.touched && Number(given.edit_count) > edits.length;
  const targets = [...new Set(named)].filter(Boolean);
  return { time, kind, event, who, targets, incomplete, reason: textOf(given.reason), details };
}

/** Adds the rule to `details`, and gives the agents that it names or, before an edit, named. */
function readGuardrail({ guardrail, before }: Fields, details: AuditRow["details"]): string[] {
  const agents: string[] = [];
  for (const [prefix, rule] of Object.entries({ "": guardrail, was_: before })) {
    if (!isFields(rule)) continue;
    details[`${prefix}rule`] = textOf(rule.kind);
    for (const side of ["from", "to"]) {
      const { type, name } = (rule[side] ?? {}) as Fields;
      details[prefix + side + (type === "agent" ? "" : "_department")] = textOf(name);
      if (type === "agent") agents.push(textOf(name));
    }
    if (rule.note) details[`${prefix}note`] = textOf(rule.note);
  }
  return agents;
}

function toolCall(time: number, event: string, fields: Fields): AuditRow {
  const [who, named] = [textOf(fields.agent_id), textOf(fields.target ?? fields.node)];
  const details: AuditRow["details"] = {};
  if (fields.path_kind) details.path_kind = textOf(fields.path_kind);
  if (fields.policy) details.policy = textOf(fields.policy);
  const targets = named ? [named] : [];
  const reason = textOf(fields.reason);
  const row: AuditRow = { time, kind: "tool", event, who, targets, incomplete: false, reason, details };

  if (event.endsWith("_denied")) row.kind = presentationOf(event).kind;
  else if (fields.success === false) details.success = "false";
  else if (TARGET_ARGUMENTS.has(event) || ALLOWED.has(reason)) {
    if (!named) readGatewayTargets(row, fields);
    row.targets = row.targets.filter((target) => target !== who);
    if (row.targets.length > 0 || row.incomplete) row.kind = "delegation";
  }
  return row;
}

/** The input is JSON in a string, perhaps cut short, so it is searched and not parsed. Only ids are taken from it. */
function readGatewayTargets(row: AuditRow, { input, input_truncated, params_summary }: Fields): void {
  const argument = TARGET_ARGUMENTS.get(row.event);
  const summarized = /\bagent_id=(\S*)/.exec(textOf(params_summary))?.[1];
  const named = typeof input === "string" && argument ? valuesIn(input, argument) : [];
  if (named.length === 0 && summarized && argument === "agent_id") named.push(summarized);
  row.targets = [...new Set(named)].filter(isAgentId);
  // Older gateways log no input at all.
  const partlyLogged = input_truncated === true || (input === undefined && summarized !== undefined);
  const mayNameMore = named.length === 0 || row.event === "create_task";
  row.incomplete = (partlyLogged && mayNameMore) || !named.every(isAgentId);
}

function valuesIn(json: string, key: string): string[] {
  const values = json.split(`"${key}":`).slice(1);
  const unpadded = values.map(
    (rest) =>
      /^\s*"([^"]*)"/
        .exec(rest)?.[1]
        ?.replaceAll(/\\[nrt]/g, " ")
        .trim() ?? "",
  );
  return unpadded.filter(Boolean);
}

function shownDetails(given: Fields, keys: readonly string[]): AuditRow["details"] {
  const details: AuditRow["details"] = {};
  for (const key of keys) {
    const value = textOf(given[key]);
    if (value) details[key] = value;
  }
  return details;
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function textOf(value: unknown): string {
  if (Number.isFinite(value)) return String(value);
  return typeof value === "string" ? value.slice(0, LONGEST_VALUE) : "";
}
