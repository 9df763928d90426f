import * as z from "zod";
import { boundAgent } from "@/lib/core/actor";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { revisionOf } from "@/lib/core/revision";
import { attempt } from "@/lib/files/watched";
import { toolsOf } from "@/lib/home/agent-file";
import { inspect, locationsOf } from "@/lib/home/connect/connection";
import type { AgentRuntime, Protection, AgentLocation } from "@/lib/home/connect/runtimes";
import { Servers, type Identity, type Server } from "@/lib/home/connect/servers";
import { readIdentityKey } from "@/lib/home/identity";
import type { Snapshot } from "@/lib/home/snapshot";
import { visibleAgent } from "@/lib/visibility";

export type RuntimeStatus = {
  runtime: AgentRuntime;
  identity: Identity;
  /** Of the file guard. */
  protection: Protection;
  /** Of the runtime's own sandbox. Null for Claude Code. */
  sandbox: Protection | null;
  connected: boolean;
  problem: string | null;
};
export type ShownServer = Server & { runtime: AgentRuntime; revision: string };
export type Capabilities = { allowed_tools: string[]; denied_tools: string[]; revision: string };

export type ConnectionDetail = {
  id: string;
  has_folder: boolean;
  /** Whether the viewer may connect the agent and edit what follows. */
  editable: boolean;
  /** The likeliest first. */
  runtimes: RuntimeStatus[];
  /** Only for those who see the whole org, and only while agent.toml can be read. */
  capabilities: Capabilities | null;
  /** Only for those who see the whole org. */
  servers: ShownServer[] | null;
};

export function capabilitiesOf(snapshot: Snapshot, id: string): Capabilities | null {
  const profile = snapshot.profile(id).value;
  if (!profile) return null;
  const tools = { allowed_tools: toolsOf(profile, "allowed_tools"), denied_tools: toolsOf(profile, "denied_tools") };
  return { ...tools, revision: revisionOf(tools) };
}

/** The revision leaves the secrets out, so that it is no way to test guesses at them. */
export function showServer(server: Server, runtime: AgentRuntime): ShownServer {
  return { ...server, runtime, revision: revisionOf(server) };
}

export function describeConnection({ instance: { dir, home }, actor, t }: Context, id: string): ConnectionDetail {
  const snapshot = home.snapshot();
  visibleAgent(actor, snapshot, id);
  const key = readIdentityKey(dir);
  const locations = locationsOf(dir, id);
  const editable = actor.role === "admin";
  const seesAll = boundAgent(actor) === undefined;
  // A password with nothing to mark it as one is not masked, so only those who can edit these see them.
  const redact = (server: ShownServer): ShownServer =>
    editable ? server : { ...server, args: [], url: "", revision: "" };
  return {
    id,
    has_folder: snapshot.hasFolder(id),
    editable,
    runtimes: locations
      .map((location) => inspect(location, key))
      .map(({ runtime, identity, protection, sandbox, connected, problem }) => ({
        runtime,
        identity,
        protection,
        sandbox,
        connected,
        problem: problem ? t(problem.text) : null,
      })),
    capabilities: seesAll ? capabilitiesOf(snapshot, id) : null,
    servers: seesAll ? locations.flatMap(readableServers).map(redact) : null,
  };
}

/** The runtime's `problem` says why a file's servers are not listed. */
function readableServers(location: AgentLocation): ShownServer[] {
  return (attempt(() => new Servers(location).list()).value ?? []).map((server) =>
    showServer(server, location.runtime),
  );
}

export const getConnection = operation({
  route: "GET /api/agents/{id}/connection",
  summary: "Whether an agent is signed and guarded, with its capabilities and MCP servers",
  roles: PEOPLE,
  input: z.strictObject({ id: z.string() }),
  run: (context, { id }) => describeConnection(context, id),
});
