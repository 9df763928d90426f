import type Database from "libsql";
import { DAY_MS, inserter, type Chance } from "./chance";

const GRANTS = 100_000;

/** Most last for days and a few for a year, which leaves about 3,000 live. Gives their ids. */
export function writeGrants(db: Database.Database, chance: Chance): string[] {
  const [insert, insertUsage] = [inserter(db, "grants"), inserter(db, "grant_usage")];
  const ids: string[] = [];
  while (ids.length < GRANTS) {
    const age = ids.length / GRANTS;
    const created_at = chance.time(age);
    const expires = chance.time(age, Number(chance.weighted({ 1: 50, 7: 35, 30: 13, 365: 2 })) * DAY_MS);
    const revoked_at = chance.next() < 0.1 ? created_at : null;
    const stages = [{ name: "review", actions: ["email.send"], confirmed_at: null, confirmed_by: null }];
    const terms = JSON.stringify({
      actions: ["documents.read"],
      resource_scope: { type: "CustomerDocs", id: `customer-${chance.below(500)}` },
      not_before: null,
      stages: chance.next() < 0.2 ? stages : [],
    });
    let [parent, route]: [string | null, ReturnType<Chance["route"]>] = [null, chance.route()];
    do {
      const id = chance.uuid();
      const parties = { delegator: route.sender, delegate: route.target, created_by: route.sender };
      const ending = { expires, revoked_at, revoked_by: revoked_at && route.sender };
      insert({ id, parent, ...parties, terms, ...ending, inherited: parent ? chance.below(2) : 0, created_at });
      const uses = chance.below(20);
      if (uses > 0) insertUsage({ grant_id: id, uses, refusals: 0, last_used_at: created_at, recent_refusals: "[]" });
      ids.push(id);
      [parent, route] = [id, chance.route(route.target)];
    } while (chance.next() < 0.25 && ids.length < GRANTS);
  }
  return ids;
}
