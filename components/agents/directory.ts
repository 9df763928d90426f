import type { UseQueryResult } from "@tanstack/react-query";
import { useApi } from "@/components/api/use-api";
import { addTo } from "@/lib/common/collections";
import type { Reply } from "@/lib/core/operation";
import type { listAgents, ListedAgent } from "@/lib/operations/agents/list-agents";

export type Agent = ListedAgent;
type Listing = Reply<typeof listAgents>;

export interface Directory {
  agents: Agent[];
  byId: ReadonlyMap<string, Agent>;
  /** How many are in each department, in order of name. */
  departments: ReadonlyMap<string, number>;
  /** How many have each display name. */
  names: ReadonlyMap<string, number>;
  /** Why managers and departments are missing, if they are. */
  problem: Listing["problem"];
}

const indexes = new WeakMap<Listing, Directory>();

function directoryOf(listing: Listing): Directory {
  if (!indexes.has(listing)) indexes.set(listing, index(listing));
  return indexes.get(listing)!;
}

function index({ items, problem }: Listing): Directory {
  const [byId, sizes, names] = [new Map<string, Agent>(), new Map<string, number>(), new Map<string, number>()];
  for (const agent of items) {
    byId.set(agent.id, agent);
    addTo(names, agent.display_name);
    if (agent.department) addTo(sizes, agent.department);
  }
  // A fixed locale, since the server draws this order too and the browser's own may differ.
  const departments = new Map([...sizes].sort(([first], [second]) => first.localeCompare(second, "en")));
  return { agents: items, byId, departments, names, problem };
}

/** Everyone whom the viewer may see. It is fetched and indexed once, however many components ask. */
export function useDirectory(): UseQueryResult<Directory> {
  return useApi("org", "listAgents", {}, { select: directoryOf, structuralSharing: false });
}

/** `unknown` is false until the directory has loaded. */
export function useAgent(id: string): { agent?: Agent; unknown: boolean; hasNamesake: boolean } {
  const { data } = useDirectory();
  const agent = data?.byId.get(id);
  return {
    agent,
    unknown: Boolean(data && !data.problem && !agent),
    hasNamesake: Boolean(agent && data!.names.get(agent.display_name)! > 1),
  };
}

/** `/employees/new` is the form, so an agent with that id gets a mark that no id can have. */
export function employeeHref(id: string): string {
  return `/employees/${id === "new" ? "~new" : encodeURIComponent(id)}`;
}

export function idOfSegment(segment: string): string {
  return segment === "~new" ? "new" : segment;
}
