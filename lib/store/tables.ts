import type { Generated } from "kysely";

/** The database's tables. Each feature's store file adds its own to this interface. Times are ISO 8601 in UTC. */
export interface Tables {
  user: {
    id: string;
    name: string;
    email: string;
    emailVerified: number;
    createdAt: string;
    updatedAt: string;
    role: "admin" | "auditor" | "manager";
    agent: string | null;
  };
  account: {
    id: string;
    accountId: string;
    providerId: "credential";
    userId: string;
    password: string;
    createdAt: string;
    updatedAt: string;
  };
  session: { id: string; userId: string };
  tokens: {
    id: string;
    hash: string;
    name: string;
    role: "admin" | "auditor" | "manager" | "agent" | "service";
    agent: string | null;
    /** Separated by spaces. */
    scopes: string;
    /** Whom it may send to over A2A, separated by spaces. */
    reaches: string;
    created_at: string;
    created_by: string;
    /** The account whose removal or demotion ends it. One made in a shell has none. */
    owner: string | null;
    revoked_at: string | null;
  };
  changes: {
    id: Generated<number>;
    /** Known before the row exists, so that recovery records a change once. */
    uid: string;
    at: string;
    actor: string;
    role: string;
    via: string;
    action: string;
    note: string | null;
    undoes: number | null;
    gained: number | null;
    lost: number | null;
    /** JSON: what was left alone because someone else had changed it. */
    conflicts: string;
    edit_count: number;
    /** JSON. */
    edits: string;
  };
  /** The history's index: what each entry is about. See lib/changes/history-index.ts. */
  change_subjects: { subject: string; change_id: number; placed: string };
  removed_agents: { id: string; at: string };
  /** Single values: the sign-in secret, and the last known state of the home's files. */
  kept: { key: string; value: string };
}
