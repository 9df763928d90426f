import { hierarchy, type HierarchyPointNode, tree } from "d3-hierarchy";
import { type Forest, TOP } from "@/lib/policy/forest";
import { type Folds, pageOf, TEAM } from "./folds";

export const CARD = { width: 188, height: 38 };
export const PITCH = { column: 246, row: 44 };

export type Point = { x: number; y: number };
export type Box = { left: number; top: number; right: number; bottom: number };

/** Stands for the part of a large team that is not drawn, and leads to the page that starts at `first`. */
export type Pager = { parent: string; side: "before" | "after"; count: number; first: number };
type Entry = { id: string; place: number; teamSize: number; pager?: Pager };

/** `x` is a card's left edge, and `y` its middle. */
export type Spot = Entry & Point & { level: number; parent?: Point };
export type Layout = { spots: ReadonlyMap<string, Spot>; bounds: Box };

/** No agent's id holds a space. */
const pagerId = ({ parent, side }: Pick<Pager, "parent" | "side">): string => `${side} ${parent}`;

/** Places what is unfolded, left to right, so that a large team is a list and its names stay readable. */
export function layOut(forest: Forest, roots: readonly string[], folds: Folds): Layout {
  function entriesUnder({ id: parent }: Entry): Entry[] {
    if (parent !== TOP && !folds.has(parent)) return [];
    const team = parent === TOP ? roots : forest.childrenOf(parent);
    const { ids, before, after } = pageOf(team, folds.get(parent));
    const pager = (side: Pager["side"], count: number, first: number): Entry[] =>
      count > 0
        ? [{ id: pagerId({ parent, side }), place: 0, teamSize: 0, pager: { parent, side, count, first } }]
        : [];
    return [
      ...pager("before", before, before - TEAM.page),
      ...ids.map((id, index) => ({ id, place: before + index + 1, teamSize: team.length })),
      ...pager("after", after, before + TEAM.page),
    ];
  }

  const needsRoom = ({ data }: HierarchyPointNode<Entry>): boolean => forest.flags.has(data.id);
  const placed = tree<Entry>()
    .nodeSize([PITCH.row, PITCH.column])
    .separation((a, b) => (needsRoom(a) || needsRoom(b) ? 1.5 : a.parent === b.parent ? 1 : 1.18))(
    hierarchy<Entry>({ id: TOP, place: 0, teamSize: 0 }, entriesUnder),
  );

  const spots = new Map<string, Spot>();
  const bounds = { left: 0, top: 0, right: 0, bottom: 0 };
  placed.eachBefore(({ data, depth, x: y, parent }) => {
    if (!parent) return;
    const x = (depth - 1) * PITCH.column;
    spots.set(data.id, { ...data, x, y, level: depth, parent: spots.get(parent.data.id) });
    bounds.right = Math.max(bounds.right, x + CARD.width);
    bounds.top = Math.min(bounds.top, y - CARD.height / 2);
    bounds.bottom = Math.max(bounds.bottom, y + CARD.height / 2);
  });
  return { spots, bounds };
}

/** Whether the stretch between two cards, or one card, touches a box. */
export function touches(box: Box, first: Point, second: Point = first): boolean {
  return (
    Math.min(first.x, second.x) < box.right &&
    Math.max(first.x, second.x) + PITCH.column > box.left &&
    Math.min(first.y, second.y) - PITCH.row < box.bottom &&
    Math.max(first.y, second.y) + PITCH.row > box.top
  );
}
