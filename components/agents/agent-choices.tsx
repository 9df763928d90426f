"use client";

import { Command } from "cmdk";
import { type ReactNode, useMemo, useState } from "react";
import { CommandInput, CommandItem } from "@/components/ui/command";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { isAgentId } from "@/lib/policy/ids";
import { AgentOption } from "./agent-option";
import { type Agent, useDirectory } from "./directory";
import { searchAgents } from "./search";
import { text } from "./text";

const MOST_SHOWN = 50;
const REMOVED = { en: "Look for a removed employee by id:", zh: "以 ID 尋找已移除的 AI 員工：" };

export interface ChoiceProps {
  /** Gets the id, or "" for the `noneLabel` choice. */
  onChange(id: string): void;
  /** Offers "nobody" under this label, such as "No manager" or "Anyone". */
  noneLabel?: string;
  filter?(agent: Agent): boolean;
  /** Also offers what was typed as an id, for a list that outlives an employee. */
  anyId?: boolean;
}

function Choices({
  agents,
  onChange,
  noneLabel,
  filter,
  anyId,
}: ChoiceProps & { agents: readonly Agent[] }): ReactNode {
  const t = useT();
  const [query, setQuery] = useState("");
  const found = useMemo(() => searchAgents(agents, query), [agents, query]);
  const offered = filter ? found.filter(filter) : found;
  const more = offered.length - MOST_SHOWN;
  const typed = query.trim();
  const offersTyped = anyId && isAgentId(typed) && !found.some(({ id }) => id === typed);
  return (
    <Command label={t(text.searchHint)} shouldFilter={false} className="flex min-h-0 flex-col">
      {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- the list has just been opened, to be typed into */}
      <CommandInput autoFocus value={query} onValueChange={setQuery} placeholder={t(text.searchHint)} />
      <Command.List label={t(text.employees)} className="max-h-72 scroll-py-1 overflow-y-auto p-1">
        {noneLabel && !query && (
          <CommandItem value="none" onSelect={() => onChange("")}>
            <span className="text-muted">{noneLabel}</span>
          </CommandItem>
        )}
        {offered.slice(0, MOST_SHOWN).map((agent) => (
          <AgentOption key={agent.id} agent={agent} onSelect={() => onChange(agent.id)} />
        ))}
        {offersTyped && (
          <CommandItem value={`id:${typed}`} onSelect={() => onChange(typed)}>
            <span className="text-muted">{t(REMOVED)}</span> <span className="truncate font-mono text-xs">{typed}</span>
          </CommandItem>
        )}
      </Command.List>
      {offered.length === 0 && !offersTyped && (
        <p className="px-3 pt-2 pb-4 text-center text-muted">{t(text.noMatch)}</p>
      )}
      {more > 0 && <p className="border-t px-3 py-1.5 text-xs text-muted">{t(text.keepTyping(more))}</p>}
    </Command>
  );
}

/** The open list of an `AgentPicker`, which loads it on first use. */
export default function AgentChoices(props: ChoiceProps): ReactNode {
  return <QueryBoundary query={useDirectory()}>{({ agents }) => <Choices {...props} agents={agents} />}</QueryBoundary>;
}
