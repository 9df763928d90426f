import { parseAsBoolean, parseAsString, parseAsStringLiteral, useQueryStates, type UseQueryStatesReturn } from "nuqs";
import { useDeferredValue, useMemo } from "react";
import { useLanguage } from "@/components/ui/language";
import { LANGUAGE_TAGS } from "@/lib/common/text";
import type { Agent, Directory } from "../directory";
import { searchAgents } from "../search";

const SORT_VALUES = {
  name: (agent: Agent) => agent.display_name,
  id: (agent: Agent) => agent.id,
  department: (agent: Agent) => agent.department,
  manager: ({ reports_to }: Agent, { byId }: Directory) => byId.get(reports_to ?? "")?.display_name ?? reports_to ?? "",
};
export type SortKey = keyof typeof SORT_VALUES;

const PARAMS = {
  q: parseAsString.withDefault(""),
  department: parseAsString.withDefault(""),
  sort: parseAsStringLiteral(Object.keys(SORT_VALUES) as SortKey[]).withDefault("name"),
  desc: parseAsBoolean.withDefault(false),
};
type Params = UseQueryStatesReturn<typeof PARAMS>;

/** The directory as the URL filters and sorts it. It is sorted first, so that typing only has to filter. */
export function useListing(directory: Directory): { rows: readonly Agent[]; params: Params[0]; setParams: Params[1] } {
  const [params, setParams] = useQueryStates(PARAMS);
  const { department, sort, desc } = params;
  const query = useDeferredValue(params.q);
  const language = useLanguage();

  const sorted = useMemo(() => {
    const { compare } = new Intl.Collator(LANGUAGE_TAGS[language], { numeric: true });
    const keyed = directory.agents.map((agent) => ({ agent, value: SORT_VALUES[sort](agent, directory) }));
    keyed.sort((first, second) => compare(first.value, second.value) * (desc ? -1 : 1));
    return keyed.map(({ agent }) => agent);
  }, [directory, sort, desc, language]);

  const rows = useMemo(() => {
    const found = new Set(query.trim() ? searchAgents(directory.agents, query) : directory.agents);
    return sorted.filter((agent) => found.has(agent) && (!department || agent.department === department));
  }, [directory, sorted, query, department]);

  return { rows, params, setParams };
}
