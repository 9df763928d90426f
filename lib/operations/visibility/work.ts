import { sql, type RawBuilder, type SqlBool } from "kysely";
import { lazy } from "@/lib/common/collections";
import { A2A_CLIENT, isSystemSender, SYSTEM_SENDERS } from "@/lib/policy/ids";
import { boundAgent } from "../actor";
import type { Context } from "../operation";
import { sightOf } from "./agents";

/**
 * Which work a manager or an agent may know of: all that its own team sends or gets, and work between two parties
 * that it sees. Seeing the top agent therefore does not show what hidden agents ask of it.
 */
export type WorkSight = {
  /** The condition on a query, given its sender's and its target's columns. */
  where(sender: string, target: string): RawBuilder<SqlBool>;
  /** The id, or null if the asker may not know of that agent. */
  mask(id: string): string | null;
};

const EVERYTHING: WorkSight = { where: () => sql`1`, mask: (id) => id };

export function workSightOf({ runtime, actor }: Context): WorkSight {
  const viewer = boundAgent(actor);
  if (viewer === undefined) return EVERYTHING;
  const snapshot = runtime.home.snapshot();
  const sees = sightOf(actor, snapshot.forLists());
  const team = lazy(() => JSON.stringify([viewer, ...(snapshot.org?.below(viewer) ?? [])]));
  const seen = lazy(() => JSON.stringify([...SYSTEM_SENDERS, A2A_CLIENT, ...snapshot.ids().filter(sees)]));
  const among = (column: string, ids: string): RawBuilder<SqlBool> =>
    sql`${sql.ref(column)} in (select value from json_each(${ids}))`;
  return {
    where: (sender, target) =>
      sql`(${among(sender, team())} or ${among(target, team())} or
        (${among(sender, seen())} and (${sql.ref(target)} is null or ${among(target, seen())})))`,
    mask: (id) => (isSystemSender(id) || id === A2A_CLIENT || sees(id) ? id : null),
  };
}

/** Whether the caller may cancel or change what these parties have between them: it is one of them, or above one. */
export function oversees({ runtime, actor }: Context, ...parties: (string | null)[]): boolean {
  const viewer = boundAgent(actor);
  if (viewer === undefined) return actor.role === "admin";
  const { org } = runtime.home.snapshot();
  return parties.some((id) => id !== null && (id === viewer || org?.isAbove(viewer, id)));
}
