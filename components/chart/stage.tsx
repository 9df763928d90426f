"use client";

import { ChevronsDownUp, ChevronsUpDown, Maximize, ZoomIn, ZoomOut } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, type Ref, useImperativeHandle, useRef } from "react";
import type { Directory } from "@/components/agents/directory";
import { IconButton } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import type { Forest } from "@/lib/policy/forest";
import type { Size } from "./camera";
import { Drawing } from "./drawing";
import { actionFor, ZOOM_STEP } from "./keys";
import { text } from "./text";
import { useGestures } from "./use-gestures";
import type { Lights } from "./use-lights";
import { type Scene, useScene } from "./use-scene";

export type StageHandle = Pick<Scene, "show">;

interface StageProps {
  ref: Ref<StageHandle>;
  directory: Directory;
  forest: Forest;
  roots: readonly string[];
  size: Size;
  selected?: string;
  lights?: Lights;
  /** The id of the text that explains the keys. */
  describedBy: string;
  select(id: string | null): void;
  chooseManager(): void;
  onDrop(id: string, manager: string): void;
}

/** The drawing, and everything that a pointer or a key does to it. */
export function Stage({ ref, roots, describedBy, select, chooseManager, onDrop, ...shown }: StageProps): ReactNode {
  const { directory, forest, size, selected } = shown;
  const t = useT();
  const frame = useRef<HTMLDivElement>(null);
  const scene = useScene(forest, roots, size, selected);
  const { drag, handlers } = useGestures({ frame, scene, onDrop, canDrag: (id) => directory.byId.get(id)!.editable });
  useImperativeHandle(ref, () => scene);

  function onClick(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const id = target.closest<HTMLElement>("[data-agent]")?.dataset.agent;
    if (id && target.closest("[data-fold]")) scene.toggle(id);
    else select(id ?? null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const action = actionFor(event.key, { forest, roots, scene, selected, select, chooseManager });
    if (action) event.preventDefault();
    action?.();
  }

  const nameOf = (id: string): string => directory.byId.get(id)?.display_name ?? id;
  const dropTarget = drag?.over === drag?.id ? undefined : drag?.over;
  return (
    <>
      <div
        ref={frame}
        {...handlers}
        className="absolute inset-0 cursor-grab touch-none overflow-clip bg-[radial-gradient(var(--color-line)_1px,transparent_1px)] bg-size-[20px_20px] select-none active:cursor-grabbing"
      >
        <Drawing
          {...shown}
          scene={scene}
          dropTarget={dropTarget}
          aria-describedby={describedBy}
          onClick={onClick}
          onKeyDown={onKeyDown}
        />
        {drag && (
          <p
            className="overlay pointer-events-none absolute max-w-72 truncate px-2.5 py-1.5 font-medium"
            style={{ left: drag.x + 12, top: drag.y + 12 }}
          >
            {t(dropTarget ? text.moveUnder(nameOf(drag.id), nameOf(dropTarget)) : text.dropHint(nameOf(drag.id)))}
          </p>
        )}
      </div>
      <div className="absolute bottom-3 left-3 flex rounded-lg border bg-raised p-0.5 shadow-control sm:flex-col">
        <IconButton icon={ZoomIn} label={t(text.zoomIn)} onClick={() => scene.zoom(ZOOM_STEP)} />
        <IconButton icon={ZoomOut} label={t(text.zoomOut)} onClick={() => scene.zoom(1 / ZOOM_STEP)} />
        <IconButton icon={Maximize} label={t(text.fit)} onClick={scene.fit} />
        <IconButton icon={ChevronsUpDown} label={t(text.expandAll)} onClick={scene.openAll} />
        <IconButton icon={ChevronsDownUp} label={t(text.reset)} onClick={scene.reset} />
      </div>
    </>
  );
}
