import { ANY_TOOL_TARGET, type Entity } from "./entity";
import { DELEGATE, handOverForbidsIn } from "./hand-over-forbids";
import { entityOf, type Placed } from "./heads";
import { idsNamedBy } from "./named-entities";
import type { CedarPolicy } from "./parse-policies";
import type { CedarRequest, PolicySet } from "./policy-set";

/** A forbid that raises an error on an ordinary request, and so denies it. `tool` is absent for a hand-over. */
export type Failure = { policy: CedarPolicy; tool?: string; cause: string };

const MOST_NAMES_TRIED = 3;
const ANY_TOOLS = ["Bash", "Read"];

/** Tries each forbid on hand-overs and tool calls that its head is about, and that bring nothing special. */
export function failingForbids(set: PolicySet): Failure[] {
  const onHandOvers = new Set(handOverForbidsIn(set).map(({ policy }) => policy));
  const now = new Date().toISOString();
  return set.forbids
    .filter(({ json }) => json.conditions.length > 0)
    .flatMap((policy) => {
      const agents = agentsFor(policy);
      const failure = (requests: Pick<CedarRequest, "action" | "resource" | "facts">[], tool?: string): Failure[] => {
        for (const principal of agents) {
          for (const request of requests) {
            const answer = set.ask({ ...request, principal, now }, [policy]);
            if (answer.outcome === "error") return [{ policy, tool, cause: answer.cause }];
          }
        }
        return [];
      };
      const targets = agents.map(({ id, containers }) => ({
        type: "Agent",
        id: id || "other",
        containers: [...containers, ANY_TOOL_TARGET],
      }));
      const handOvers = onHandOvers.has(policy)
        ? failure(targets.map((resource) => ({ action: DELEGATE, resource, facts: {} })))
        : [];
      const calls = toolsFor(policy).flatMap((tool) =>
        failure(
          toolTargets(policy, tool).map((resource) => ({
            action: `tool.${tool}`,
            resource,
            facts: { context: { input: {} } },
          })),
          tool,
        ),
      );
      return [...handOvers, ...calls.slice(0, 1)];
    });
}

/** Someone whom the policy does not name, and some of those whom it does. */
function agentsFor(policy: CedarPolicy): Placed[] {
  const named = (type: string): string[] => idsNamedBy(policy, type).slice(0, MOST_NAMES_TRIED);
  return [
    ...["", ...named("Agent")].map((id) => ({ type: "Agent", id, containers: [] })),
    ...named("Department").map((id) => ({ type: "Agent", id: "", containers: [{ type: "Department", id }] })),
  ];
}

/** A forbid about certain tools may well read the arguments that those tools always have, which Orgate does not know. */
function toolsFor(policy: CedarPolicy): string[] {
  const named = idsNamedBy(policy, "Action").flatMap((action) => /^tool\.(.*)/s.exec(action)?.[1] ?? []);
  const readsOnlyInput = policy.facts.every((path) => /^context\.(input|now|delegation_id)\b/.test(path));
  return [...(policy.actions ? [] : ANY_TOOLS), ...(readsOnlyInput ? [] : named.slice(0, MOST_NAMES_TRIED))];
}

function toolTargets({ json }: CedarPolicy, tool: string): Placed[] {
  const named: Entity | undefined = entityOf(json.resource);
  const file = {
    type: "File",
    id: "/file",
    containers: [ANY_TOOL_TARGET, ...(named?.type === "Folder" ? [named] : [])],
  };
  return [
    { type: "Tool", id: tool, containers: [ANY_TOOL_TARGET] },
    named?.type === "File" ? { ...file, ...named } : file,
  ];
}
