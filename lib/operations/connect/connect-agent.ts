import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { ADMINS, operation, type Context } from "@/lib/core/operation";
import { testHook } from "@/lib/home/connect/hook";
import {
  connect,
  disconnect,
  inspect,
  locationsOf,
  withSettingsLocked,
  type Connection,
} from "@/lib/home/connect/connection";
import { RUNTIME_NAMES, type AgentRuntime, type AgentLocation } from "@/lib/home/connect/runtimes";
import { ensureIdentityKey } from "@/lib/home/identity";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { isReservedId } from "@/lib/policy/ids";
import { visibleAgent } from "@/lib/visibility";
import { connectableAgents, forEachAgent } from "./each-agent";
import { describeConnection } from "./get-connection";
import { connectRefusals } from "./refusals";

export const GAPS = ["guard_missing", "guard_altered", "sandbox_missing", "sandbox_altered"] as const;
export type Gap = (typeof GAPS)[number];

export function hasGap({ protection, sandbox }: Connection, gap: Gap): boolean {
  return gap === `guard_${protection}` || gap === `sandbox_${sandbox}`;
}

/** The agent that a request is about, with the runtime it names, or else the one that the agent already uses. */
export function requireLocation(
  { instance: { dir, home }, actor }: Context,
  id: string,
  runtime?: AgentRuntime,
): AgentLocation {
  const snapshot = home.snapshot();
  visibleAgent(actor, snapshot, id);
  if (isReservedId(id)) throw agentRefusals.reserved_id({ id });
  if (!snapshot.hasFolder(id)) throw agentRefusals.no_agent_folder({ id });
  return runtime ? { dir, agent: id, runtime } : locationsOf(dir, id)[0];
}

export const connectAgent = operation({
  route: "POST /api/agents/{id}/connection",
  summary: "Sign an agent, give it Orgate's MCP server, and install its file guard",
  roles: ADMINS,
  input: z.strictObject({ id: z.string(), runtime: z.enum(RUNTIME_NAMES).optional() }),
  async run(context, { id, runtime }) {
    const location = requireLocation(context, id, runtime);
    // Before installing it: a guard that cannot run would block everything the agent does.
    await testHook(location);
    const key = await ensureIdentityKey(location.dir);
    await withSettingsLocked(location.dir, () => connect(location, key));
    await auditEvent(context, { type: "agent_connected", agent: id, details: { runtime: location.runtime } });
    return describeConnection(context, id);
  },
});

export const disconnectAgent = operation({
  route: "DELETE /api/agents/{id}/connection",
  summary: "Take Orgate's MCP server and file guard out of one of an agent's runtimes",
  roles: ADMINS,
  input: z.strictObject({ id: z.string(), runtime: z.enum(RUNTIME_NAMES) }),
  async run(context, { id, runtime }) {
    const location = requireLocation(context, id, runtime);
    await withSettingsLocked(location.dir, () => {
      if (!inspect(location, null).connected) throw connectRefusals.not_connected({ id, runtime });
      disconnect(location);
    });
    await auditEvent(context, { type: "agent_disconnected", agent: id, details: { runtime } });
    return describeConnection(context, id);
  },
});

export const connectAgents = operation({
  route: "POST /api/connections",
  summary: "Connect every agent under the runtime that it uses, or only those with one gap that doctor reports",
  roles: ADMINS,
  input: z.strictObject({ only: z.enum(GAPS).optional(), runtime: z.enum(RUNTIME_NAMES).optional() }),
  async run(context, { only, runtime }) {
    const { dir, home } = context.instance;
    const key = await ensureIdentityKey(dir);
    const connected = new Set<string>();
    const tests: Partial<Record<AgentRuntime, Promise<void>>> = {};

    const failures = await forEachAgent(connectableAgents(home.snapshot()), async (agent) => {
      // In reverse, so that the runtime that was the likeliest is still the one on record afterwards.
      for (const location of runtime ? [{ dir, agent, runtime }] : locationsOf(dir, agent).reverse()) {
        if (only && !hasGap(inspect(location, key), only)) continue;
        // The commands differ only in the id, so one test for each runtime speaks for all.
        await (tests[location.runtime] ??= testHook(location));
        await withSettingsLocked(dir, () => connect(location, key));
        connected.add(agent);
      }
    });
    await auditEvent(context, {
      type: "agents_connected",
      touched: [...connected],
      details: { agents: connected.size, only, runtime },
    });
    await Promise.all(Object.values(tests));
    if (failures) throw connectRefusals.not_all_connected(failures);
    return { connected: connected.size };
  },
});
