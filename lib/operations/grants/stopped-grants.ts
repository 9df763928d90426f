import { sql } from "kysely";
import type { PendingChange } from "@/lib/changes/hooks";
import type { Notice } from "@/lib/changes/proposal";
import { stoppedNotice } from "@/lib/changes/stopped-notice";
import type { Instance } from "@/lib/core/instance";
import { groundsIn, groundsOf } from "@/lib/gate/authorize-request";
import type { Grounds } from "@/lib/grants/authorize";
import { whyNothing } from "@/lib/grants/gives-nothing";
import { lapseOf } from "@/lib/grants/lapse";
import { agentsIn, ofType, type Edit } from "@/lib/policy/edits";
import { isLive, readChain, withLiveSubGrants } from "@/lib/store/grants";
import { provenBy } from "./grant-view";

/** Names the grants that work now, and would not after a change. */
export async function stoppedGrantNotices(instance: Instance, change: PendingChange): Promise<Notice[]> {
  if (!change.effects.affectsRoutes && ofType(change.edits, "tools").length === 0) return [];
  const stopped = await stoppedGrants(instance, change);
  return stoppedNotice(
    "grant",
    "項授權",
    stopped.map(({ id, sender, target }) => `${sender} → ${target} (${id})`),
  );
}

async function stoppedGrants(
  instance: Instance,
  { snapshot, edits, effects }: PendingChange,
): Promise<{ id: string; sender: string; target: string }[]> {
  const at = new Date().toISOString();
  // In one value and with no `distinct`, which SQLite would answer from an index that has every ended grant too.
  const { pairs } = await instance.db
    .selectFrom("grants")
    .select(sql<string>`json_group_array(distinct json_object('sender', delegator, 'target', delegate))`.as("pairs"))
    .where(isLive(at))
    .executeTakeFirstOrThrow();
  const routes = JSON.parse(pairs) as { sender: string; target: string }[];
  const [touched, changesPolicies] = [new Set(agentsIn(edits)), ofType(edits, "policies").length > 0];
  const suspect = routes.filter(
    (route) =>
      changesPolicies ||
      touched.has(route.sender) ||
      touched.has(route.target) ||
      effects.closes(route.sender, route.target),
  );
  if (suspect.length === 0) return [];

  const onThoseRoutes = sql`select grants.id from json_each(${JSON.stringify(suspect)}) cross join grants
    on delegator = value ->> 'sender' and delegate = value ->> 'target' where ${isLive(at)}`;
  const candidates = await instance.db
    .selectFrom("grants")
    .leftJoin("grant_usage", "grant_id", "grants.id")
    .select(["id", "delegator as sender", "delegate as target", "last_used_at"])
    .where("id", "in", withLiveSubGrants(onThoseRoutes, at))
    .orderBy(sql`grants.rowid`)
    .execute();

  const [now, isProven] = [groundsOf(instance, snapshot), provenBy(instance)];
  const [before, after] = [
    groundsIn(now, effects.states().before),
    withTools(groundsIn(now, effects.states().after), edits),
  ];
  return candidates.filter(({ id, last_used_at }) => {
    const chain = readChain(instance.store, id);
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
