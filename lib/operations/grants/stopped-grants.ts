import { sql } from "kysely";
import type { Effects } from "@/lib/changes/effects";
import type { Notice } from "@/lib/changes/proposal";
import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import type { Runtime } from "@/lib/core/instance";
import { groundsIn, groundsOf } from "@/lib/gate/authorize-request";
import type { Grounds } from "@/lib/grants/authorize";
import { whyNothing } from "@/lib/grants/gives-nothing";
import { lapseOf } from "@/lib/grants/lapse";
import { worldOf } from "@/lib/home/org-state";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide } from "@/lib/policy/decide";
import { agentsIn, ofType, type Edit } from "@/lib/policy/edits";
import { readChain } from "@/lib/store/grants";
import { provenBy } from "./grant-view";

const MOST_NAMED = 10;

type Route = { sender: string; target: string };

/** Names the schedules and grants that work now, and would not after a change. */
export async function stoppedWorkNotices(
  runtime: Runtime,
  snapshot: Snapshot,
  edits: readonly Edit[],
  effects: Effects,
): Promise<Notice[]> {
  if (!effects.affectsRoutes && ofType(edits, "tools").length === 0) return [];
  const [before, after] = [worldOf(effects.states().before), worldOf(effects.states().after)];
  const isLost = ({ sender, target }: Route): boolean =>
    decide(before, sender, target, { mayBeSelf: true }).allowed &&
    !decide(after, sender, target, { mayBeSelf: true }).allowed;

  const schedules = await runtime.db
    .selectFrom("schedules")
    .select(["sender", "target"])
    .where("next_at", "is not", null)
    .execute();
  const grants = await stoppedGrants(runtime, snapshot, edits, effects, isLost);
  return [
    ...noticeOf("schedule", "個排程", schedules.filter(isLost).map(arrow)),
    ...noticeOf(
      "grant",
      "項授權",
      grants.map((grant) => `${arrow(grant)} (${grant.id})`),
    ),
  ];
}

async function stoppedGrants(
  runtime: Runtime,
  snapshot: Snapshot,
  edits: readonly Edit[],
  { states }: Effects,
  isLost: (route: Route) => boolean,
): Promise<(Route & { id: string })[]> {
  const live = runtime.db
    .selectFrom("grants")
    .where("revoked_at", "is", null)
    .where("expires", ">", new Date().toISOString());
  const routes = await live.select(["delegator as sender", "delegate as target"]).distinct().execute();
  const [touched, changesPolicies] = [new Set(agentsIn(edits)), ofType(edits, "policies").length > 0];
  const suspect = routes.filter(
    (route) => changesPolicies || touched.has(route.sender) || touched.has(route.target) || isLost(route),
  );
  if (suspect.length === 0) return [];

  const withSubGrants = sql<string>`(with recursive below (id) as (
    select grants.id from json_each(${JSON.stringify(suspect)}) join grants on delegator = value ->> 'sender' and delegate = value ->> 'target'
    union select grants.id from grants join below on grants.parent = below.id
  ) select id from below)`;
  const candidates = await live
    .leftJoin("grant_usage", "grant_id", "grants.id")
    .select(["id", "delegator as sender", "delegate as target", "last_used_at"])
    .where("id", "in", withSubGrants)
    .orderBy(sql`grants.rowid`)
    .execute();

  const [now, isProven] = [groundsOf(runtime, snapshot), provenBy(runtime)];
  const [before, after] = [groundsIn(now, states().before), withTools(groundsIn(now, states().after), edits)];
  return candidates.filter(({ id, last_used_at }) => {
    const chain = readChain(runtime.store, id);
    // One that has not begun is judged as it will be then.
    const start = chain.reduce(
      (latest, { not_before }) => (not_before && not_before > latest ? not_before : latest),
      now.now,
    );
    const isInForce = ({ world }: Grounds): boolean => !lapseOf(world, chain, start);
    const works = (grounds: Grounds): boolean => !whyNothing({ ...grounds, now: start }, chain, isProven(last_used_at));
    return isInForce(after) ? !works(after) && works(before) : isInForce(before);
  });
}

function withTools(grounds: Grounds, edits: readonly Edit[]): Grounds {
  const profileOf: Grounds["profileOf"] = (agent) => {
    const reading = grounds.profileOf(agent);
    const lists = ofType(edits, "tools").flatMap(({ id, field, after }) => (id === agent ? [[field, after]] : []));
    return reading.value
      ? { value: { ...reading.value, capabilities: { ...reading.value.capabilities, ...Object.fromEntries(lists) } } }
      : reading;
  };
  return { ...grounds, profileOf };
}

function arrow({ sender, target }: Route): string {
  return `${sender} → ${target}`;
}

function noticeOf(kind: "schedule" | "grant", zhKind: string, stopped: readonly string[]): Notice[] {
  if (stopped.length === 0) return [];
  const distinct = [...new Set(stopped)];
  const [named, hasMore] = [distinct.slice(0, MOST_NAMED), distinct.length > MOST_NAMED];
  const text = {
    en: `This stops ${count(stopped.length, kind)} from working: ${named.join(", ")}${hasMore ? " and others" : ""}.`,
    zh: `這會讓 ${number(stopped.length)} ${zhKind}無法運作：${named.join("、")}${hasMore ? " 等" : ""}。`,
  };
  return [{ code: `${kind}s_stopped`, text }];
}
