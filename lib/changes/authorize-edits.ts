import type { Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { agentResolver } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { checkAuthority } from "@/lib/policy/authority";
import type { Edit } from "@/lib/policy/edits";
import { changeHooks, type Governed } from "./hooks";
import { removedIds } from "./removed-ids";

/** Admins may make any edit, managers and agents those within their reach, and nobody else any. */
export async function authorizeEdits(
  { instance, actor }: Context,
  snapshot: Snapshot,
  edits: readonly Edit[],
): Promise<void> {
  if (actor.role === "admin") return;
  if (actor.role !== "manager" && actor.role !== "agent") throw refusals.forbidden({ role: actor.role });
  const org = snapshot.requireOrg();
  const governed: Governed[] = [];
  for (const hooks of changeHooks()) governed.push((await hooks.governs?.(instance)) ?? {});
  const named = (part: keyof Governed): Set<string> => new Set(governed.flatMap((one) => [...(one[part] ?? [])]));
  const namedAgents = named("agents");
  // Only a new row can take over an id, and the removed ones may be many.
  const removed = edits.some(({ type }) => type === "row") ? await removedIds(instance) : new Set<string>();
  const isPaired = (id: string): boolean => snapshot.requireConfig() && snapshot.rules.partnersOf(id).size > 0;
  const agentsCalled = agentResolver(snapshot);
  checkAuthority(
    {
      agent: actor.agent,
      isAgent: actor.role === "agent",
      org,
      governedDepartments: named("departments"),
      isSpokenFor: (id) => org.reportsOf(id).length > 0 || isPaired(id) || namedAgents.has(id) || removed.has(id),
      isAnothersName: (name) => agentsCalled(name).some((id) => id !== actor.agent),
    },
    edits,
  );
}
