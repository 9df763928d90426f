import { groupBy } from "@/lib/common/collections";
import { Derived } from "@/lib/common/derived";
import type { Snapshot } from "@/lib/home/snapshot";
import { DEFAULT_TARGET } from "@/lib/policy/ids";
import { lookalikeKey, nameKey, type Named } from "@/lib/policy/names";
import { canSee } from "@/lib/policy/visibility";

const labelsOf = ({ id, name, display_name }: Named): string[] => [id, name, display_name];
const looseKey = (name: string): string => lookalikeKey(name).replace(/^@/, "");

const byLooseKey = new Derived<ReadonlyMap<string, { id: string }[]>>();

/**
 * The visible agents that a viewer may mean by an id or a name. A hidden agent counts for nothing, even under its exact
 * id, so the answer is the same whether or not there is one.
 */
export function agentsMeantBy(snapshot: Snapshot, viewer: string, typed: string): string[] {
  const exact = typed.trim();
  if (exact === DEFAULT_TARGET || canSee(snapshot, viewer, exact)) return [exact];
  if (!looseKey(typed)) return [];
  const agents = snapshot.agents();
  const index = byLooseKey.get([agents], () => {
    const labels = [...agents.values()].flatMap((agent) =>
      [...new Set(labelsOf(agent).map(looseKey))].map((key) => ({ key, id: agent.id })),
    );
    return groupBy(labels, ({ key }) => key);
  });
  // The index may lag behind a rename, so each match is read again.
  const visible = (index.get(looseKey(typed)) ?? []).flatMap(
    ({ id }) => (canSee(snapshot, viewer, id) && snapshot.agent(id)) || [],
  );
  const matching = (key: (name: string) => string): string[] =>
    visible.filter((agent) => labelsOf(agent).map(key).includes(key(typed))).map(({ id }) => id);
  const closest = matching(nameKey);
  return closest.length > 0 ? closest : matching(looseKey);
}
