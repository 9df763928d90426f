import type { Forest } from "@/lib/policy/forest";
import type { Scene } from "./use-scene";

export const ZOOM_STEP = 1.25;

interface Situation {
  forest: Forest;
  roots: readonly string[];
  scene: Scene;
  selected?: string;
  select(id: string | null): void;
  chooseManager(): void;
}

/** What a key does in the chart, if anything. */
export function actionFor(key: string, situation: Situation): (() => void) | undefined {
  const { forest, roots, scene, selected, select, chooseManager } = situation;
  const go = (id: string | undefined) => (): void => void (id && select(id));
  if (key === "+" || key === "=") return () => scene.zoom(ZOOM_STEP);
  if (key === "-") return () => scene.zoom(1 / ZOOM_STEP);
  if (key === "0") return scene.fit;
  if (key === "Home" || (!selected && key.startsWith("Arrow"))) return go(roots[0]);
  if (!selected) return undefined;

  const [firstReport] = forest.childrenOf(selected);
  const toggle = (): void => void (firstReport && scene.toggle(selected));
  switch (key) {
    case "ArrowUp":
    case "ArrowDown":
      return go(neighbourOf(selected, key === "ArrowUp" ? -1 : 1, situation));
    case "ArrowLeft":
      return go(roots.includes(selected) ? undefined : forest.parentOf(selected));
    case "ArrowRight":
      return scene.isOpen(selected) ? go(firstReport) : toggle;
    case "Enter":
    case " ":
      return toggle;
    case "m":
    case "M":
      return chooseManager;
    case "Escape":
      return () => select(null);
    default:
      return undefined;
  }
}

/** The next teammate, drawn or not, and past the end of the team the next card in the same column. */
function neighbourOf(id: string, step: 1 | -1, { forest, roots, scene }: Situation): string | undefined {
  const team = roots.includes(id) ? roots : forest.childrenOf(forest.parentOf(id));
  const level = scene.layout.spots.get(id)?.level;
  const column = [...scene.layout.spots.values()].flatMap((spot) =>
    spot.level === level && !spot.pager ? spot.id : [],
  );
  return team[team.indexOf(id) + step] ?? column[column.indexOf(id) + step];
}
