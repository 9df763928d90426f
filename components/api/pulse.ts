import { type Query, useQuery, useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import type { ReplyOf } from "@/lib/server/api-types";
import { api } from "./client";

export type Pulse = ReplyOf<"getPulse">;
/** `org` is the home's files, `store` is Orgate's database, and `audit` is the two logs. */
export type Topic = keyof Pulse;

const INTERVAL_MS = 700;

/**
 * Keeps the page current while its tab is visible. A query follows the topic, or the list of topics, that its key
 * starts with. `first` is the pulse from before the page read anything, so no change falls between the two.
 */
export function usePulse(first: Pulse): { online: boolean } {
  const queries = useQueryClient();
  const last = useRef(first);
  const [outdated] = useState(() => new Set<Query>());

  async function beat(): Promise<null> {
    const pulse = await api.getPulse();
    for (const query of queries.getQueryCache().getAll()) {
      const topics = [query.queryKey[0]].flat() as Topic[];
      const couldNotConnect = query.state.error && "status" in query.state.error && query.state.error.status === 0;
      if (topics.some((topic) => topic in pulse && (couldNotConnect || pulse[topic] !== last.current[topic])))
        outdated.add(query);
    }
    last.current = pulse;
    // One that is being read waits its turn: restarting it on every beat would starve it on a busy home.
    const due = new Set([...outdated].filter(({ state }) => state.fetchStatus === "idle"));
    for (const query of due) outdated.delete(query);
    if (due.size > 0) void queries.invalidateQueries({ predicate: (query) => due.has(query) });
    return null;
  }

  const { isError } = useQuery({
    queryKey: ["pulse"],
    queryFn: beat,
    initialData: null,
    refetchInterval: INTERVAL_MS,
    refetchOnWindowFocus: "always",
    meta: { frozen: true },
  });
  return { online: !isError };
}
