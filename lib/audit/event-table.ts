import type { Entity } from "@/lib/cedar/entity";
import type { Guardrail } from "@/lib/policy/guardrails";

export const AUDIT_KINDS = ["delegation", "denial", "blocked", "change", "account", "grant", "tool", "other"] as const;
export type AuditKind = (typeof AUDIT_KINDS)[number];
export type Severity = "info" | "warning" | "critical";

/** `value` only carries the type. A field that may be undefined may be left out. */
type Field<Value> = { shown: boolean; value?: [Value] };
type Fields = Record<string, Field<unknown>>;

/** Listed, searched and exported among a row's details, so never a secret or the text of work. */
const shown = <Value extends string | number | null | undefined = string>(): NoInfer<Field<Value>> => ({ shown: true });
/** In the file, but not among the details. A row's parties and reason may still be read from it. */
const stored = <Value = string>(): NoInfer<Field<Value>> => ({ shown: false });
const shownIfGiven = shown<string | undefined>();

type Definition = {
  /** "calls" is tool_calls.jsonl, for what agents do themselves. Its rows all have one shape, `ToolCall`. */
  log: "security" | "calls" | "both";
  kind: AuditKind;
  severity: Severity;
  /** The `details` of a row in security_audit.jsonl. */
  fields: Fields;
};

const at =
  (severity: Severity) =>
  <Own extends Fields = Record<never, never>>(kind: AuditKind, fields = {} as Own) =>
    ({ log: "security", kind, severity, fields: fields as NoInfer<Own> }) as const;
const [info, warning] = [at("info"), at("warning")];

const HAND_OVER = { sender: shown(), target: stored(), reason: stored(), policy: shown(), path_kind: shown() };
const ACCESS = { action: shown(), resource: stored(), reason: stored(), path_kind: shown(), message: shown() };
const IDENTITY = { reason: stored(), message: stored() };
const SIGN_IN = { email: shownIfGiven, address: shownIfGiven };
const TOKEN = { token_id: shown(), name: shown() };
const TOKEN_OWNERS = { owner: stored<string | undefined>(), new_owner: stored<string | undefined>() };
const GRANT = { delegation_id: shown(), sender: shown(), target: stored() };
const GUARDRAIL = { guardrail: stored<Guardrail>(), before: stored<Guardrail | undefined>() };
const ANSWER = { request_id: shown<number>(), requester: stored(), change_id: shown<number | null | undefined>() };
const SERVER = { server: stored(), runtime: shown() };
const NAMED = { id: stored(), name: shown() };
const WORK = { task_id: shown(), sender: shown(), target: stored(), was: stored(), was_for: stored<string | null>() };

/** Every event that Orgate logs, or once logged. Its words on the page are in components/audit/event-text.ts. */
export const EVENTS = {
  work_assigned: info("delegation", HAND_OVER),
  delegation_denied: {
    ...warning("denial", { ...HAND_OVER, task_id: shown<string | null>(), message: shown() }),
    log: "both",
  },
  access_denied: { ...warning("blocked", ACCESS), log: "both" },
  org_placement_denied: { ...warning("blocked"), log: "calls" },
  grant_denied: warning("blocked", { ...ACCESS, delegation_id: shownIfGiven }),
  identity_refused: warning("blocked", IDENTITY),
  identity_unproven: warning("other", IDENTITY),

  org_changed: info("change", {
    change_id: shown<number>(),
    action: shown(),
    note: shownIfGiven,
    gained: stored<number | undefined>(),
    lost: stored<number | undefined>(),
    edit_count: shown<number>(),
    edits: stored<object[]>(),
  }),
  guardrail_created: info("change", GUARDRAIL),
  guardrail_changed: info("change", GUARDRAIL),
  guardrail_deleted: warning("change", GUARDRAIL),
  request_sent: info("other", { request_id: shown<number>(), operation: stored() }),
  request_approved: info("other", ANSWER),
  request_declined: info("other", ANSWER),
  request_withdrawn: info("other", ANSWER),

  signed_in: info("account", SIGN_IN),
  signed_out: info("account"),
  sign_in_failed: warning("account", SIGN_IN),
  password_changed: info("account", { email: shown() }),
  account_created: info("account", { email: shown(), role: shown() }),
  account_changed: info("account", { email: shown(), role: shown() }),
  account_removed: info("account", { email: shown() }),
  token_created: info("account", { ...TOKEN, role: shown(), scopes: shown(), reaches: shown() }),
  token_taken_over: info("account", { ...TOKEN, ...TOKEN_OWNERS }),
  token_revoked: info("account", { ...TOKEN, ...TOKEN_OWNERS }),

  grant_created: info("grant", {
    ...GRANT,
    actions: stored<readonly string[]>(),
    resource_scope: stored<Entity>(),
    not_before: stored<string | null | undefined>(),
    expires: shown(),
    stages: stored<object[]>(),
    parent: stored<string | null | undefined>(),
    message: shown(),
  }),
  grant_revoked: info("grant", { ...GRANT, ended: stored<number>() }),
  grant_stage_confirmed: info("grant", { ...GRANT, stage: shown() }),

  agent_connected: info("other", { runtime: shown() }),
  agent_disconnected: info("other", { runtime: shown() }),
  agents_connected: info("other", {
    agents: stored<number>(),
    only: stored<string | undefined>(),
    runtime: shownIfGiven,
  }),
  agents_signed: info("other", { agents: stored<number>() }),
  mcp_server_saved: info("other", SERVER),
  mcp_server_removed: info("other", SERVER),
  agent_suspended: warning("other"),
  agent_resumed: info("other"),
  agent_access_ended: warning("other"),

  work_cancelled: info("other", WORK),
  work_retried: info("other", WORK),
  plan_cancelled: info("other", { id: stored() }),
  schedule_paused: info("other", NAMED),
  schedule_resumed: info("other", NAMED),
  schedule_deleted: info("other", NAMED),
  schedules_rewound: warning("other", { schedules: shown<number>() }),
  autopilot_rule_saved: info("other", { ...NAMED, event: stored(), enabled: stored<boolean>() }),
  autopilot_rule_deleted: info("other", NAMED),

  file_loss_accepted: warning("other", { files: stored<readonly string[]>() }),
  audit_loss_accepted: warning("other", { note: shown() }),
  retention_applied: info("other", {
    before: shown(),
    work: shown<number>(),
    tasks: shown<number>(),
    plans: shown<number>(),
    logs: shown<number>(),
  }),
  audit_pruned: info("other", { name: shown(), note: shown() }),
} as const satisfies Record<string, Definition>;

export type EventType = keyof typeof EVENTS;
export type EventIn<Log extends "security" | "calls"> = {
  [Type in EventType]: (typeof EVENTS)[Type]["log"] extends Log | "both" ? Type : never;
}[EventType];

type Values<Own> = { [Key in keyof Own]: Own[Key] extends Field<infer Value> ? Value : never };
type Needed<All> = { [Key in keyof All as undefined extends All[Key] ? never : Key]: All[Key] };
export type DetailsOf<Type extends EventType> = Type extends unknown
  ? Needed<Values<(typeof EVENTS)[Type]["fields"]>> & Partial<Values<(typeof EVENTS)[Type]["fields"]>>
  : never;

/**
 * What is shown of fields that the table does not declare: those that the writer adds, and DuDuClaw's. It does not
 * grow with the table, since a key that is harmless in one of Orgate's events may hold anything in another program's.
 */
const UNDECLARED = `sender actor via path_kind policy task_id email role address name scopes token_id runtime
  change_id action note edit_count request_id delegation_id stage expires part`.split(/\s+/);

/** For events that are not in the table. The first that matches wins. */
const KINDS_BY_NAME = [
  ["blocked", /_(denied|blocked|refused)$/],
  ["account", /^(sign_in|signed_|account_|password_|token_)/],
  ["grant", /^grant_/],
] as const;

type Presentation = { kind: AuditKind; shownKeys: readonly string[] };

const READINGS = new Map(
  Object.entries<Definition>(EVENTS).map(([type, { kind, fields }]): [string, Presentation] => {
    const keys = new Set([...UNDECLARED, ...Object.keys(fields)]);
    return [type, { kind, shownKeys: [...keys].filter((key) => fields[key]?.shown ?? true) }];
  }),
);

/** How to read an event of this name, whichever program logged it. */
export function presentationOf(type: string): Presentation {
  const kindByName = (): AuditKind => KINDS_BY_NAME.find(([, name]) => name.test(type))?.[0] ?? "other";
  return READINGS.get(type) ?? { kind: kindByName(), shownKeys: UNDECLARED };
}
