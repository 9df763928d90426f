import { diffEntries, type Edit } from "@/lib/policy/edits";
import { entryKey, type Json, type Pair, type Policy } from "@/lib/policy/rules";
import type { InputOf } from "@/lib/server/api-types";

/** The part of the saved rules that the form edits. */
interface Editable {
  policy: string | null;
  allow: Pair[];
  revision: string;
}

/** A pair being added. A member that has not been chosen yet is "". */
export interface NewPair {
  key: number;
  members: Pair;
}

/**
 * Differences from `base`, the version that the author saw, and not a copy of it.
 * Moved onto a newer version, a draft thus never brings back a pair that someone else revoked.
 */
export interface Draft {
  base: Editable;
  policy?: Policy;
  added: NewPair[];
  removed: ReadonlySet<string>;
}

export function emptyDraft(base: Editable): Draft {
  return { base, added: [], removed: new Set() };
}

export function pairKey(pair: Json): string {
  return entryKey("allow", pair);
}

export function isComplete({ members }: NewPair): boolean {
  return members.every(Boolean);
}

export function remainingPairs({ base, removed }: Draft): Pair[] {
  return base.allow.filter((pair) => !removed.has(pairKey(pair)));
}

/** The rules as they would be once the draft is saved. */
export function resultOf(draft: Draft): Editable {
  const added = draft.added.filter(isComplete).map(({ members }) => members);
  return { ...draft.base, policy: draft.policy ?? draft.base.policy, allow: [...remainingPairs(draft), ...added] };
}

export function editsBetween(before: Editable, after: Editable): Edit[] {
  const pairs = diffEntries("allow", before.allow, after.allow);
  if (before.policy === after.policy) return pairs;
  return [{ type: "setting", key: "policy", before: before.policy, after: after.policy }, ...pairs];
}

/** Sends only what was edited, so that a bad pair already in the file does not block a change of policy. */
export function bodyOf(draft: Draft): InputOf<"saveDelegation"> {
  const result = resultOf(draft);
  const edits = editsBetween(draft.base, result);
  return {
    revision: result.revision,
    ...(edits.some(({ type }) => type === "setting") && { policy: result.policy ?? undefined }),
    ...(edits.some(({ type }) => type === "pair") && { allow: result.allow }),
  };
}

/**
 * Moves a draft onto the saved version. Only what it would still change comes along: an edit that was taken back, or
 * that someone else has made too, would lie unseen in the draft and undo a later change.
 */
export function rebase(draft: Draft, saved: Editable): Draft {
  const keysOf = ({ allow }: Editable): Set<string> => new Set(allow.map(pairKey));
  const [before, after, now] = [keysOf(draft.base), keysOf(resultOf(draft)), keysOf(saved)];
  return {
    base: saved,
    policy: draft.policy === draft.base.policy || draft.policy === saved.policy ? undefined : draft.policy,
    added: draft.added.filter(({ members }) => !before.has(pairKey(members)) && !now.has(pairKey(members))),
    removed: new Set([...draft.removed].filter((key) => !after.has(key) && now.has(key))),
  };
}

/** Keeps a draft up with the saved version, unless both have changes: then its author must see them first. */
export function follow(draft: Draft, saved: Editable): Draft {
  if (editsBetween(draft.base, saved).length === 0) return { ...draft, base: saved };
  return editsBetween(draft.base, resultOf(draft)).length === 0 ? rebase(draft, saved) : draft;
}
