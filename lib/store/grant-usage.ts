import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Text } from "@/lib/common/text";
import { FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { writeText } from "@/lib/files/write-text";
import { isBusy, type Store } from "./store";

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

/** What is to be added to a grant's row. `recent` is newest first. */
type Usage = { uses: number; refusals: number; lastUsedAt: string | null; recent: RefusedRequest[] };
type Usages = Map<string, Usage>;

const MOST_REFUSALS = 10;
const LEFT_BEHIND = `${FILES.database}-uses`;

const ADD = `insert into grant_usage values (?1, ?2, ?3, ?4, ?5) on conflict do update set
  uses = uses + ?2,
  refusals = refusals + ?3,
  last_used_at = nullif(max(coalesce(last_used_at, ''), coalesce(?4, '')), ''),
  recent_refusals = iif(?3 = 0, recent_refusals, (
    select json_group_array(json(value)) from (
      select value from json_each(?5) union all select value from json_each(recent_refusals) limit ${MOST_REFUSALS}
    )))`;

/** No decision waits for the database. While it is busy the counts gather here, and one write takes them all. */
const waiting = new Map<Store, Usages>();

export function countUse(store: Store, grant: string, at: string): void {
  count(store, grant, (usage) => {
    usage.uses++;
    usage.lastUsedAt = at;
  });
}

export function countRefusal(store: Store, grant: string, request: RefusedRequest): void {
  count(store, grant, (usage) => {
    usage.refusals++;
    usage.recent = [request, ...usage.recent].slice(0, MOST_REFUSALS);
  });
}

function count(store: Store, grant: string, update: (usage: Usage) => void): void {
  const isFirst = !waiting.has(store);
  const usages: Usages = waiting.get(store) ?? new Map();
  if (!usages.has(grant)) usages.set(grant, { uses: 0, refusals: 0, lastUsedAt: null, recent: [] });
  update(usages.get(grant)!);
  if (!isFirst) return;
  waiting.set(store, usages);
  if (!process.listeners("exit").includes(leaveBehind)) process.on("exit", leaveBehind);
  void writeWhenFree(store, usages);
}

async function writeWhenFree(store: Store, usages: Usages): Promise<void> {
  try {
    await store.write(() => {
      waiting.delete(store);
      add(store, usages);
    });
  } catch (error) {
    if (isBusy(error)) return writeWhenFree(store, usages);
    if (waiting.get(store) === usages) waiting.delete(store);
    console.error(`A use of a grant was not counted. ${(error as Error).message}`);
  }
}

function add(store: Store, usages: Iterable<[string, Usage]>): void {
  for (const [grant, { uses, refusals, lastUsedAt, recent }] of usages)
    store.statement(ADD).run([grant, uses, refusals, lastUsedAt, JSON.stringify(recent)]);
}

/** The hook ends as soon as it has answered. It must not throw here, which would change its exit code. */
function leaveBehind(): void {
  try {
    for (const [{ dir }, usages] of waiting)
      writeText(dir, `${LEFT_BEHIND}/${randomUUID()}.json`, JSON.stringify([...usages]), { mode: 0o600 });
  } catch (error) {
    console.error(`A use of a grant was not counted. ${(error as Error).message}`);
  }
}

/** Adds the counts of processes that ended while the database was busy. */
export async function addUsageLeftBehind(store: Store): Promise<void> {
  const folder = join(store.dir, LEFT_BEHIND);
  for (const name of existsSync(folder) ? readdirSync(folder).filter((file) => file.endsWith(".json")) : []) {
    // Read and removed under the database's lock, so that two servers do not both add it.
    await store.write(() => {
      const text = readText(folder, name);
      rmSync(join(folder, name), { force: true });
      add(store, JSON.parse(text ?? "[]") as [string, Usage][]);
    });
  }
}
