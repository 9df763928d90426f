import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** Names inside a home, relative to it. */
export const FILES = {
  config: "config.toml",
  org: "org.toml",
  seeded: ".org-seeded",
  agents: "agents",
  ephemeral: "agents/.ephemeral",
  trash: "agents/_trash",
  identityKey: "identity.key",
  busQueue: "bus_queue.jsonl",
  securityAudit: "security_audit.jsonl",
  toolCalls: "tool_calls.jsonl",
  mutationLock: "locks/org-mutation.lock",
  own: "orgate",
  sockets: "orgate/sockets",
  database: "orgate/orgate.db",
  // Named after the database, so that whatever ignores or moves `orgate.db*` takes it along.
  seen: "orgate/orgate.db-seen.json",
  parsedPolicies: "orgate/orgate.db-policies.json",
  journal: "orgate/journal.json",
  sandbox: "orgate/sandbox",
  settings: "orgate/settings.toml",
  descriptions: "orgate/descriptions.toml",
  policies: "orgate/policies.cedar",
} as const;

export function agentFolder(id: string): string {
  return `${FILES.agents}/${id}`;
}

export function agentFile(id: string): string {
  return `${agentFolder(id)}/agent.toml`;
}

export function resolveHome(option?: string): string {
  return resolve(option || process.env.DUDUCLAW_HOME || join(homedir(), ".duduclaw"));
}
