import { type Forest, TOP } from "@/lib/policy/forest";

/** A team up to `whole` is drawn at once, and a larger one a `page` at a time. */
export const TEAM = { whole: 24, page: 12 };
/** What fits a laptop's screen at a readable size. */
const OPENING = { rows: 16, columns: 4 };

/** The agents whose reports are drawn, each with the index of the first one drawn. `TOP` is always open. */
export type Folds = ReadonlyMap<string, number>;

/** The part of a team that is drawn, and how many come before and after it. */
export function pageOf(team: readonly string[], first = 0): { ids: readonly string[]; before: number; after: number } {
  if (team.length <= TEAM.whole) return { ids: team, before: 0, after: 0 };
  const before = Math.max(0, Math.min(first, team.length - TEAM.page));
  return { ids: team.slice(before, before + TEAM.page), before, after: team.length - before - TEAM.page };
}

/** Opens level by level for as long as the result stays readable. The first root is always opened. */
export function openingFolds(forest: Forest, roots: readonly string[]): Folds {
  const folds = new Map<string, number>();
  let level = pageOf(roots).ids;
  let rows = level.length;
  for (let column = 1; column < OPENING.columns; column++) {
    level = level.flatMap((id) => {
      const { ids, after } = pageOf(forest.childrenOf(id));
      const added = ids.length - 1 + Math.sign(after);
      if (ids.length === 0 || (folds.size > 0 && added > 0 && rows + added > OPENING.rows)) return [];
      rows += added;
      folds.set(id, 0);
      return ids;
    });
  }
  return folds;
}

export function allOpen(forest: Forest): Folds {
  return new Map(forest.below(TOP).map((id) => [id, 0]));
}

/** Opens everyone above an agent, each at the page that leads to it. */
export function revealing(folds: Folds, forest: Forest, id: string): Folds {
  const opened = new Map(folds);
  for (let member = id; member !== TOP; member = forest.parentOf(member)) {
    const parent = forest.parentOf(member);
    const team = forest.childrenOf(parent);
    const first = folds.get(parent) ?? 0;
    opened.set(parent, pageOf(team, first).ids.includes(member) ? first : team.indexOf(member) - TEAM.page / 2);
  }
  return opened;
}

export function toggling(folds: Folds, id: string): Folds {
  const toggled = new Map(folds);
  if (!toggled.delete(id)) toggled.set(id, 0);
  return toggled;
}
