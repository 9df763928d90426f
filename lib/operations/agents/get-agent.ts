import * as z from "zod";
import { toolsOf } from "@/lib/home/agent-file";
import type { Agent, Snapshot } from "@/lib/home/snapshot";
import type { Placement } from "@/lib/policy/org";
import { boundAgent } from "../actor";
import { operation, PEOPLE, type Context } from "../operation";
import { refusals } from "../refusals";
import { revisionOf } from "../revision";
import { sightOf, visibleAgent } from "../sight";
import { driftOf } from "./drift";
import { showAgent, type ListedAgent } from "./list-agents";

export type AgentDetail = ListedAgent & {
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

function agentRevision({ display_name, reports_to, department }: Agent): string {
  return revisionOf([display_name, reports_to, department]);
}

export function describeAgent(
  { runtime, actor, t }: Context,
  id: string,
  snapshot: Snapshot = runtime.home.snapshot(),
): AgentDetail {
  const agent = visibleAgent(actor, snapshot, id);
  const sees = sightOf(actor, snapshot);
  const describeFile = (): AgentDetail["file"] => {
    const { value, problem } = snapshot.profile(id);
    const tools = { allowed_tools: toolsOf(value, "allowed_tools"), denied_tools: toolsOf(value, "denied_tools") };
    return { drift: driftOf(snapshot, id), problem: problem ? t(problem.text) : null, ...tools };
  };
  const ephemeral = snapshot.ephemeralIds();
  // Whoever sees all of an agent's subtree need not ask about each report.
  const seesReports = boundAgent(actor) === undefined || boundAgent(actor) === id;
  return {
    ...showAgent(actor, snapshot, agent, sees),
    revision: agentRevision(agent),
    reports: (snapshot.org?.reportsOf(id) ?? []).filter(
      (report) => !ephemeral.has(report) && (seesReports || sees(report)),
    ),
    file: boundAgent(actor) === undefined ? describeFile() : null,
  };
}

/** The agent that a change is about, refused if it changed since its author saw it. */
export function agentAsSeen(context: Context, snapshot: Snapshot, id: string, revision: string): Agent {
  snapshot.requireOrg();
  const agent = visibleAgent(context.actor, snapshot, id);
  if (agentRevision(agent) === revision) return agent;
  throw snapshot.profile(id).problem ?? refusals.stale_revision({ current: describeAgent(context, id, snapshot) });
}

export const getAgent = operation({
  summary: "One agent",
  roles: [...PEOPLE, "agent"],
  input: z.strictObject({ id: z.string() }),
  run: (context, { id }) => describeAgent(context, id),
});
