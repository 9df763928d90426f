import type { Text } from "@/lib/common/text";
import type { Store } from "./store";

declare module "./tables" {
  interface Tables {
    grant_usage: {
      grant_id: string;
      uses: number;
      refusals: number;
      last_used_at: string | null;
      /** JSON, newest first. */
      recent_refusals: string;
    };
  }
}

export type RefusedRequest = {
  at: string;
  agent: string;
  action: string;
  resource: string;
  reason: string;
  text: Text;
};

const MOST_REFUSALS = 10;

const COUNT_USE = `insert into grant_usage values (?1, 1, 0, ?2, '[]')
  on conflict do update set uses = uses + 1, last_used_at = ?2`;

const COUNT_REFUSAL = `insert into grant_usage values (?1, 0, 1, null, json_array(json(?2)))
  on conflict do update set refusals = refusals + 1, recent_refusals = (
    select json_group_array(json(value)) from (
      select ?2 as value union all select value from json_each(recent_refusals) where key < ${MOST_REFUSALS - 1}
    ))`;

export function countUse(store: Store, grant: string, at: string): void {
  store.statement(COUNT_USE).run([grant, at]);
}

export function countRefusal(store: Store, grant: string, request: RefusedRequest): void {
  store.statement(COUNT_REFUSAL).run([grant, JSON.stringify(request)]);
}
