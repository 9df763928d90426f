import type { Notice } from "@/lib/changes/proposal";
import { changeRefusals } from "@/lib/changes/refusals";
import { LIMITS } from "@/lib/common/limits";
import { Refusal } from "@/lib/common/refusal";
import { quote, sentences, type Text } from "@/lib/common/text";
import { agentResolver, unresolvedName } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { entryKey, type Pair } from "@/lib/policy/rules";

type Culprit = { code: string; index: number; text: Text; name?: string; matches?: string[] };

/** Turns typed pairs into ids. Refuses the whole list, naming every culprit, if any entry cannot be understood. */
export function resolvePairs(
  snapshot: Snapshot,
  typed: readonly unknown[],
  skip?: (entry: unknown) => boolean,
): { pairs: Pair[]; notices: Notice[] } {
  snapshot.requireOrg();
  const resolve = agentResolver(snapshot);
  const pairs = new Map<string, Pair>();
  const notices: Notice[] = [];
  const culprits: Culprit[] = [];
  for (const [index, entry] of typed.entries()) {
    if (skip?.(entry)) continue;
    if (!isTwoNames(entry)) {
      culprits.push({ code: "malformed_pair", index, text: words.malformed(index + 1, entry) });
      continue;
    }
    const ids = entry.flatMap((name) => {
      const matches = resolve(name);
      if (matches.length !== 1) culprits.push({ ...unresolvedName(name, matches), index, name, matches });
      return matches.length === 1 ? matches : [];
    });
    if (!isTwoNames(ids)) continue;
    if (ids[0] === ids[1]) notices.push({ code: "self_pair_dropped", text: words.selfPair(ids[0]) });
    else if (pairs.has(entryKey("allow", ids))) notices.push({ code: "repeat_dropped", text: words.repeat(ids) });
    else pairs.set(entryKey("allow", ids), ids);
  }
  if (culprits.length > 0) throw refuse(culprits);
  if (pairs.size > LIMITS.pairs) throw changeRefusals.too_many_pairs({ pairs: pairs.size });
  return { pairs: [...pairs.values()], notices };
}

function isTwoNames(entry: unknown): entry is Pair {
  return Array.isArray(entry) && entry.length === 2 && entry.every((name) => typeof name === "string" && name.trim());
}

function refuse(culprits: Culprit[]): Refusal {
  const distinct = new Map(culprits.map(({ text }) => [text.en, text]));
  const details = { culprits: culprits.map(({ code, index, name, matches }) => ({ code, index, name, matches })) };
  return new Refusal(culprits[0]!.code, 422, sentences([...distinct.values()]), details);
}

const words = {
  malformed: (position: number, entry: unknown): Text => ({
    en: `Entry ${position} is not two names: ${JSON.stringify(entry).slice(0, 200)}.`,
    zh: `第 ${position} 項不是兩個名稱：${JSON.stringify(entry).slice(0, 200)}。`,
  }),
  selfPair: (id: string): Text => ({
    en: `The pair of ${quote(id)} with itself was dropped.`,
    zh: `已略過 ${quote(id)} 與自己的配對。`,
  }),
  repeat: ([first, second]: Pair): Text => ({
    en: `The repeated pair of ${quote(first)} and ${quote(second)} was dropped.`,
    zh: `已略過 ${quote(first)} 與 ${quote(second)} 重複的配對。`,
  }),
};
