import type { Role, Scope } from "@/lib/core/actor";
import type { Context } from "@/lib/core/operation";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { DEFAULT_TARGET, EVERY_AGENT, isReservedId } from "@/lib/policy/ids";
import { visibleAgent } from "@/lib/visibility";
import { accountRefusals } from "./refusals";

/** The agent that an account or a token with this role is bound to. Managers and agents need one, and others take none. */
export function bindingFor({ instance, actor }: Context, role: Role, agent: string | null | undefined): string | null {
  if (role !== "manager" && role !== "agent") {
    if (agent) throw accountRefusals.not_for_role({ role, field: "agent" });
    return null;
  }
  if (!agent) throw accountRefusals.agent_required({ role });
  if (isReservedId(agent)) throw agentRefusals.reserved_id({ id: agent });
  const { id, status } = visibleAgent(actor, instance.home.snapshot(), agent);
  // That is how DuDuClaw removes an agent, and the credential would never work.
  if (status === "deleted") throw accountRefusals.agent_deleted({ id });
  return id;
}

/** The agents that a new token may send to over A2A. */
export function reachFor({ instance, actor }: Context, scopes: readonly Scope[], named: readonly string[]): string[] {
  if (!scopes.includes("a2a")) {
    if (named.length > 0) throw accountRefusals.reach_needs_a2a();
    return [];
  }
  if (named.length === 0) return [DEFAULT_TARGET];
  const snapshot = instance.home.snapshot();
  for (const id of named) if (id !== DEFAULT_TARGET && id !== EVERY_AGENT) visibleAgent(actor, snapshot, id);
  return named.includes(EVERY_AGENT) ? [EVERY_AGENT] : [...new Set(named)];
}
