import type { Agent } from "./directory";

function fold(words: string): string {
  return words.normalize("NFKC").toLowerCase();
}

/** Folding 50,000 names takes far longer than searching them, so it is done once per list. */
const foldedLists = new WeakMap<readonly Agent[], string[]>();

function foldedOf(agents: readonly Agent[]): string[] {
  let folded = foldedLists.get(agents);
  if (!folded) {
    folded = agents.map((agent) => fold(`\n${agent.id}\n${agent.display_name}\n${agent.department}`));
    foldedLists.set(agents, folded);
  }
  return folded;
}

/** The agents whose id, name and department hold every word: exact matches first, then those that start so. */
export function searchAgents(agents: readonly Agent[], query: string): readonly Agent[] {
  const wanted = fold(query).trim();
  if (!wanted) return agents;
  const words = wanted.split(/\s+/);
  const [exact, starting, others]: [Agent[], Agent[], Agent[]] = [[], [], []];
  foldedOf(agents).forEach((folded, index) => {
    if (!words.every((word) => folded.includes(word))) return;
    const rank = folded.includes(`\n${wanted}\n`) ? exact : folded.includes(`\n${wanted}`) ? starting : others;
    rank.push(agents[index]!);
  });
  return exact.concat(starting, others);
}
