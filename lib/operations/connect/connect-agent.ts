import * as z from "zod";
import { auditEvent } from "@/lib/audit/event";
import { ADMINS, operation, type Context } from "@/lib/core/operation";
import { testHook } from "@/lib/home/connect/claude-hook";
import { connect, inspect, locationsOf, withSettingsLocked, type Connection } from "@/lib/home/connect/connection";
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

export function gapOf({ runtime, protection }: Connection): Gap | undefined {
  return protection === "active" ? undefined : `${runtime === "claude" ? "guard" : "sandbox"}_${protection}`;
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
  summary: "Sign an agent, give it Orgate's MCP server, and install its file guard or sandbox",
  roles: ADMINS,
  input: z.strictObject({ id: z.string(), runtime: z.enum(RUNTIME_NAMES).optional() }),
  async run(context, { id, runtime }) {
    const location = requireLocation(context, id, runtime);
    // Before installing it: a guard that cannot run would block everything the agent does.
    if (location.runtime === "claude") await testHook(location);
    const key = await ensureIdentityKey(location.dir);
    await withSettingsLocked(location.dir, () => connect(location, key));
    await auditEvent(context, { type: "agent_connected", agent: id, details: { runtime: location.runtime } });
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
    let tested: Promise<void> | undefined;

    const failures = await forEachAgent(connectableAgents(home.snapshot()), async (agent) => {
      // In reverse, so that the runtime that was the likeliest is still the one on record afterwards.
      for (const location of runtime ? [{ dir, agent, runtime }] : locationsOf(dir, agent).reverse()) {
        if (only && gapOf(inspect(location, key)) !== only) continue;
        // The commands differ only in the id, so one test speaks for all.
        if (location.runtime === "claude") await (tested ??= testHook(location));
        await withSettingsLocked(dir, () => connect(location, key));
        connected.add(agent);
      }
    });
    await auditEvent(context, {
      type: "agents_connected",
      touched: [...connected],
      details: { agents: connected.size, only, runtime },
    });
    await tested;
    if (failures) throw connectRefusals.not_all_connected(failures);
    return { connected: connected.size };
  },
});
