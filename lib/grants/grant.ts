import type { Entity } from "@/lib/cedar/entity";

export type Stage = { name: string; actions: string[]; confirmed_at: string | null; confirmed_by: string | null };

/** What one agent lets another do on its behalf. Times are ISO 8601 in UTC, so they compare as text. */
export type Grant = {
  delegation_id: string;
  delegator: string;
  delegate: string;
  actions: string[];
  resource_scope: Entity;
  not_before: string | null;
  expires: string;
  stages: Stage[];
  parent: string | null;
  revoked_at: string | null;
};

/** A grant, then its parent, and so on up to the first delegator's. Empty for an unknown id. */
export type Chain = readonly Grant[];

export const GRANT_LIMITS = { chain: 10, actions: 200, stages: 20 } as const;

/** The actions that a grant gives now. */
export function openActions({ actions, stages }: Grant): string[] {
  return [...actions, ...stages.flatMap((stage) => (stage.confirmed_at ? stage.actions : []))];
}

/** The actions that a grant gives once every stage is confirmed. */
export function allActions({ actions, stages }: Grant): string[] {
  return [...new Set([...actions, ...stages.flatMap((stage) => stage.actions)])];
}

/** An entity in Cedar's own notation. */
export function showEntity({ type, id }: Entity): string {
  return `${type}::${JSON.stringify(id)}`;
}
