"use client";

import { Plus, Waypoints } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { useDirectory } from "@/components/agents/directory";
import { searchAgents } from "@/components/agents/search";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import { LIMITS } from "@/lib/common/limits";
import type { Pair } from "@/lib/policy/rules";
import { type Draft, isComplete, remainingPairs, type NewPair, pairKey } from "./draft";
import { NewPairRow } from "./new-pair-row";
import { PairTable } from "./pair-table";
import { text } from "./text";

const SEARCH_FROM = 9;

function useMatching(pairs: Pair[], query: string): Pair[] {
  const agents = useDirectory().data?.agents ?? [];
  if (!query.trim()) return pairs;
  const found = new Set(searchAgents(agents, query).map(({ id }) => id));
  return pairs.filter((pair) => pair.some((id) => found.has(id) || id.includes(query.trim())));
}

interface PairEditorProps {
  draft: Draft;
  onChange(draft: Draft): void;
  readOnly: boolean;
}

export function PairEditor({ draft, onChange, readOnly }: PairEditorProps): ReactNode {
  const t = useT();
  const [query, setQuery] = useQueryState("q", { defaultValue: "" });
  const newRows = useRef<HTMLUListElement>(null);
  const addButton = useRef<HTMLButtonElement>(null);
  const remaining = remainingPairs(draft);
  const matching = useMatching(remaining, query);
  const total = remaining.length + draft.added.length;
  const keys = [...remaining, ...draft.added.map(({ members }) => members)].map(pairKey);

  function add(): void {
    const key = Math.max(0, ...draft.added.map((row) => row.key)) + 1;
    flushSync(() => onChange({ ...draft, added: [...draft.added, { key, members: ["", ""] }] }));
    newRows.current?.lastElementChild?.querySelector("button")?.focus();
  }

  /** The pressed button goes with its row, so the focus needs somewhere to land. */
  function remove(without: Partial<Draft>): void {
    onChange({ ...draft, ...without });
    addButton.current?.focus({ preventScroll: true });
  }

  const replace = (row: NewPair): void =>
    onChange({ ...draft, added: draft.added.map((other) => (other.key === row.key ? row : other)) });

  const actions = (
    <>
      <span
        className={`tabular-nums ${total > LIMITS.pairs ? "text-danger" : "text-muted"}`}
      >{`${total} / ${LIMITS.pairs}`}</span>
      {!readOnly && (
        <Button
          ref={addButton}
          icon={Plus}
          onClick={add}
          disabledReason={total >= LIMITS.pairs && t(text.full(LIMITS.pairs))}
        >
          {t(text.addPair)}
        </Button>
      )}
    </>
  );
  return (
    <Section title={t(text.pairs)} description={t(text.pairsMeaning)} actions={actions}>
      {draft.added.length > 0 && (
        <ul ref={newRows} aria-label={t(text.newPairs)} className="rounded-lg border border-accent/30 bg-accent-soft">
          {draft.added.map((row, index) => (
            <NewPairRow
              key={row.key}
              members={row.members}
              repeated={isComplete(row) && keys.indexOf(pairKey(row.members)) < remaining.length + index}
              onChange={(members) => replace({ ...row, members })}
              onRemove={() => remove({ added: draft.added.filter((other) => other !== row) })}
            />
          ))}
        </ul>
      )}
      {(remaining.length >= SEARCH_FROM || query) && (
        <SearchInput label={t(text.searchPairs)} value={query} onChange={(event) => setQuery(event.target.value)} />
      )}
      {matching.length > 0 && (
        <PairTable
          label={t(text.pairs)}
          pairs={matching}
          onRemove={readOnly ? undefined : (pair) => remove({ removed: new Set(draft.removed).add(pairKey(pair)) })}
        />
      )}
      {matching.length === 0 && remaining.length > 0 && <EmptyState title={t(text.noMatchingPairs)} />}
      {total === 0 && <EmptyState icon={Waypoints} title={t(text.noPairs)} description={t(text.noPairsHint)} />}
    </Section>
  );
}
