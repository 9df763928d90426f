import * as z from "zod";
import { Derived } from "@/lib/common/derived";
import { boundAgent } from "@/lib/core/actor";
import { noInput, type Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { createAsAgent, updateAsAgent } from "@/lib/operations/agent-tools/change-org";
import { listAgents, showAgent, type ListedAgent } from "@/lib/operations/agents/list-agents";
import { meantBy } from "@/lib/policy/visibility";
import { agentId } from "@/lib/queue/inputs";
import { agentsVisibleTo, visibleAgent } from "@/lib/visibility";
import { tool, type Tool } from "./tool";

/** What a model needs of an agent. */
function brief({ id, display_name, role, status, reports_to, department }: ListedAgent, description: string): object {
  return { id, display_name, description, role, status, reports_to, department };
}

const lastList = new Derived<Promise<string>>();

/** The same agents give the same map, so the text is made again only after a change, or for another caller. */
async function agentList(context: Context, snapshot: Snapshot): Promise<string> {
  await context.instance.home.folders.sweepBeforeList();
  const descriptions = snapshot.descriptions();
  const sources = [snapshot.agents(), descriptions, context.actor.name];
  return lastList.get(sources, async () => {
    const { items } = await listAgents.run(context, {});
    return JSON.stringify({ agents: items.map((agent) => brief(agent, descriptions.value?.get(agent.id) ?? "")) });
  });
}

const placement = {
  display_name: z.string().optional(),
  reports_to: agentId.optional().describe("You, or an agent below you"),
  department: z.string().optional(),
};

export const orgTools: Tool[] = [
  tool({
    name: "list_agents",
    description:
      "The agents that you can see, and what each is for: your reporting line, and those that you may delegate to.",
    readOnly: true,
    input: noInput,
    run: (context, _, snapshot) => agentList(context, snapshot),
  }),
  tool({
    name: "agent_status",
    description: "One agent's name, description, status, manager and department.",
    readOnly: true,
    input: z.strictObject({ agent_id: agentId }),
    run({ actor }, { agent_id }, snapshot) {
      const agent = visibleAgent(actor, snapshot, meantBy(snapshot, boundAgent(actor)!, agent_id));
      return brief(
        showAgent(actor, snapshot, agent, agentsVisibleTo(actor, snapshot)),
        snapshot.descriptionOf(agent.id),
      );
    },
  }),
  tool({
    name: "create_agent",
    changesOrg: true,
    description: "Create an agent below you. It gets your capabilities and permissions.",
    input: z.strictObject({ name: agentId.describe("Its id: lower-case letters, digits and hyphens"), ...placement }),
    run: async (context, { name, ...fields }) => {
      const { notices, ...agent } = await createAsAgent(context, name, fields);
      return { ...brief(agent, agent.description), notices };
    },
  }),
  tool({
    name: "agent_update",
    changesOrg: true,
    description: "Change the display name, manager or department of an agent below you, or your own display name.",
    input: z.strictObject({ agent_id: agentId, ...placement }),
    run: async (context, { agent_id, ...fields }, snapshot) => {
      const { notices, ...agent } = await updateAsAgent(
        context,
        meantBy(snapshot, boundAgent(context.actor)!, agent_id),
        fields,
      );
      return { ...brief(agent, agent.description), notices };
    },
  }),
];
