export const SYSTEM_SENDERS = ["dashboard", "webhook", "goal-loop-driver", "cron", "heartbeat", "autopilot"] as const;
export type SystemSender = (typeof SYSTEM_SENDERS)[number];
export const A2A_CLIENT = "a2a-client";
/** As a target, stands for the one agent whose role is `main`. */
export const DEFAULT_TARGET = "default";

const systemSenders = new Set<string>(SYSTEM_SENDERS);
const reserved = new Set([
  ...SYSTEM_SENDERS,
  A2A_CLIENT,
  DEFAULT_TARGET,
  "none",
  "doctor-probe",
  "heartbeat-scheduler",
  "workflow",
]);

export function isSystemSender(id: string): boolean {
  return systemSenders.has(id);
}

/** A sender that is no agent. */
export function isOutsideSender(id: string): boolean {
  return id === A2A_CLIENT || isSystemSender(id);
}

export function isReservedId(id: string): boolean {
  const lower = id.toLowerCase();
  return reserved.has(lower) || lower.startsWith("__") || lower.startsWith("standalone-");
}

/** What an existing id may look like. Such an id is also safe as a folder name. */
export function isAgentId(id: string): boolean {
  return /^[\w-]{1,64}$/.test(id);
}

/** The narrower form of a new id. */
export function isNewAgentId(id: string): boolean {
  return /^[a-z0-9](?:[a-z0-9-]{0,62}[a-z0-9])?$/.test(id);
}

/** An id to offer for a display name; empty when the name has no Latin letter or digit. */
export function suggestId(name: string): string {
  const plain = name.normalize("NFKD").replaceAll(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join("-").slice(0, 64).replace(/-$/, "");
}

/** Among the agents that an A2A token reaches, all of them. */
export const EVERY_AGENT = "*";
