import type { Actor } from "@/lib/core/actor";
import { noInput, operation, PEOPLE } from "@/lib/core/operation";
import type { Agent, Snapshot } from "@/lib/home/snapshot";
import { agentsVisibleTo } from "@/lib/visibility";

export type ListedAgent = Omit<Agent, "reports_to"> & {
  /** "" at the top, and null if the manager is hidden from the asker. */
  reports_to: string | null;
  editable: boolean;
};

/** An agent as one actor may see it. */
export function showAgent(actor: Actor, { org }: Snapshot, agent: Agent, sees: (id: string) => boolean): ListedAgent {
  const inReach = "agent" in actor && org?.isAbove(actor.agent, agent.id) === true;
  const reports_to = agent.reports_to === "" || sees(agent.reports_to) ? agent.reports_to : null;
  return { ...agent, reports_to, editable: org !== null && (actor.role === "admin" || inReach) };
}

export const listAgents = operation({
  route: "GET /api/agents",
  summary: "Every agent that the asker may see",
  roles: [...PEOPLE, "agent"],
  input: noInput,
  run({ instance, actor, t }) {
    const snapshot = instance.home.snapshot();
    const sees = agentsVisibleTo(actor, snapshot.forLists());
    const visible = [...snapshot.agents().values()].filter(({ id }) => sees(id));
    const { problem } = snapshot.orgFile;
    return {
      items: visible.map((agent) => showAgent(actor, snapshot, agent, sees)),
      /** Why managers and departments are missing, if they are. */
      problem: problem ? { code: problem.code, message: t(problem.text) } : null,
    };
  },
});
