import * as z from "zod";
import { boundAgent } from "@/lib/core/actor";
import { operation, PEOPLE, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { revisionOf } from "@/lib/core/revision";
import { toolsOf } from "@/lib/home/agent-file";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Placement } from "@/lib/policy/org";
import { agentsVisibleTo, visibleAgent } from "@/lib/visibility";
import { driftOf } from "./drift";
import { showAgent, type ListedAgent } from "./list-agents";

export type AgentDetail = ListedAgent & {
  /** One line on what it is for, which other agents see in `list_agents`. */
  description: string;
  revision: string;
  /** The ids of its direct reports. */
  reports: string[];
  /** Only for those who see the whole org. */
  file: {
    /** What its agent.toml claims, where org.toml differs or has no row. */
    drift: Placement | null;
    problem: string | null;
    allowed_tools: string[];
    denied_tools: string[];
  } | null;
};

/** Of what was shown, so that it is no way to test guesses at a hidden manager. */
function agentRevision(snapshot: Snapshot, { id, display_name, reports_to, department }: ListedAgent): string {
  const description = snapshot.descriptionOf(id);
  return revisionOf([display_name, reports_to, department, ...(description ? [description] : [])]);
}

export function describeAgent(
  { instance, actor, t }: Context,
  id: string,
  snapshot: Snapshot = instance.home.snapshot(),
): AgentDetail {
  const agent = visibleAgent(actor, snapshot, id);
  const sees = agentsVisibleTo(actor, snapshot);
  const describeFile = (): AgentDetail["file"] => {
    const { value, problem } = snapshot.profile(id);
    const tools = { allowed_tools: toolsOf(value, "allowed_tools"), denied_tools: toolsOf(value, "denied_tools") };
    return { drift: driftOf(snapshot, id), problem: problem ? t(problem.text) : null, ...tools };
  };
  const ephemeral = snapshot.ephemeralIds();
  // Whoever sees all of an agent's subtree need not ask about each report.
  const seesReports = boundAgent(actor) === undefined || boundAgent(actor) === id;
  const shown = showAgent(actor, snapshot, agent, sees);
  return {
    ...shown,
    description: snapshot.descriptionOf(id),
    revision: agentRevision(snapshot, shown),
    reports: (snapshot.org?.reportsOf(id) ?? []).filter(
      (report) => !ephemeral.has(report) && (seesReports || sees(report)),
    ),
    file: boundAgent(actor) === undefined ? describeFile() : null,
  };
}

/** The agent that a change is about, as its author sees it. Refused if it changed since they last did. */
export function agentAsSeen(context: Context, snapshot: Snapshot, id: string, revision: string): ListedAgent {
  snapshot.requireOrg();
  const { actor } = context;
  const agent = showAgent(actor, snapshot, visibleAgent(actor, snapshot, id), agentsVisibleTo(actor, snapshot));
  if (agentRevision(snapshot, agent) === revision) return agent;
  // An admin may be approving the request of someone from whom the manager is hidden.
  if (actor.role === "admin" && agentRevision(snapshot, { ...agent, reports_to: null }) === revision) return agent;
  throw snapshot.profile(id).problem ?? refusals.stale_revision({ current: describeAgent(context, id, snapshot) });
}

export const getAgent = operation({
  route: "GET /api/agents/{id}",
  summary: "One agent",
  roles: [...PEOPLE, "agent"],
  input: z.strictObject({ id: z.string() }),
  run: (context, { id }) => describeAgent(context, id),
});
