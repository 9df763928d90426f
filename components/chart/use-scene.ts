import { useMemo, useState } from "react";
import { type Forest, TOP } from "@/lib/policy/forest";
import * as cameras from "./camera";
import { allOpen, type Folds, openingFolds, pageOf, revealing, toggling } from "./folds";
import { type Layout, layOut, type Pager, PITCH, type Point } from "./layout";

export interface Scene {
  layout: Layout;
  view: cameras.View;
  isOpen(id: string): boolean;
  /** Unfolds the way to an agent and brings it on screen. */
  show(id: string): void;
  toggle(id: string): void;
  turnPage(pager: Pager): void;
  pan(by: Point): void;
  zoom(factor: number, fixed?: Point): void;
  fit(): void;
  openAll(): void;
  reset(): void;
}

interface State {
  folds: Folds;
  camera: cameras.Camera;
  /** The least scale of the last fit. A pan or a zoom clears it, and the view then stays as the user left it. */
  fit?: number;
}

const windowSize = (): string => `${innerWidth} ${innerHeight}`;

/** What is unfolded and where the camera is. It follows `selected`, also when that agent moves. */
export function useScene(forest: Forest, roots: readonly string[], size: cameras.Size, selected?: string): Scene {
  const place = (folds: Folds): Layout => layOut(forest, roots, folds);
  const fitted = (folds: Folds, fit: number = cameras.SCALE.readable): State => ({
    folds,
    camera: cameras.fitting(place(folds), size, fit),
    fit,
  });
  const [state, setState] = useState(() => fitted(openingFolds(forest, roots)));
  const { folds, fit } = state;
  const layout = useMemo(() => layOut(forest, roots, folds), [forest, roots, folds]);
  // An edit can take the anchor away.
  const camera = layout.spots.has(state.camera.anchor) ? state.camera : cameras.fitting(layout, size);
  const view = cameras.viewOf(camera, layout) ?? camera;
  const holding = (id: string): cameras.Camera => cameras.cameraOn(id, view, layout);

  function show(id: string): void {
    const opened = revealing(folds, forest, id);
    const next = layout.spots.has(id)
      ? cameras.nudged(holding(id), size)
      : cameras.centredOn(id, place(opened), size, view.scale);
    setState({ folds: opened, camera: next, fit });
  }

  function refit(): void {
    const whole = fitted(folds, fit);
    if (!selected || !layout.spots.has(selected)) return setState(whole);
    const onSelected = cameras.cameraOn(selected, cameras.viewOf(whole.camera, layout)!, layout);
    setState({ ...whole, camera: cameras.nudged(onSelected, size) });
  }

  const [seen, setSeen] = useState(() => ({ size, window: windowSize() }));
  if (size !== seen.size) {
    setSeen({ size, window: windowSize() });
    // A selection can make the bar below taller, and that must not move the cards under the pointer.
    if (fit && windowSize() !== seen.window) refit();
  }

  const following = selected && `${selected} ${forest.parentOf(selected)}`;
  const [followed, setFollowed] = useState<string>();
  if (following !== followed) {
    setFollowed(following);
    if (selected) show(selected);
  }

  // From the latest state, since a wheel or a finger can send several events between two frames.
  const steer = (change: (from: cameras.Camera) => cameras.Camera): void =>
    setState((last) => ({
      folds: last.folds,
      camera: change(layout.spots.has(last.camera.anchor) ? last.camera : camera),
    }));

  return {
    layout,
    view,
    show,
    isOpen: (id) => folds.has(id),
    toggle(id) {
      const reach = (pageOf(forest.childrenOf(id)).ids.length * PITCH.row) / 2;
      const space = folds.has(id) ? {} : { room: PITCH.column, reach };
      setState({ folds: toggling(folds, id), camera: cameras.nudged(holding(id), size, space), fit });
    },
    turnPage({ parent, first }) {
      const turned = new Map(folds).set(parent, first);
      setState(parent === TOP ? fitted(turned) : { folds: turned, camera: holding(parent), fit });
    },
    pan: (by) => steer((from) => ({ ...from, x: from.x + by.x, y: from.y + by.y })),
    zoom: (factor, fixed = { x: size.width / 2, y: size.height / 2 }) =>
      steer((from) => cameras.zoomed(from, factor, fixed)),
    fit: () => setState(fitted(folds, cameras.SCALE.least)),
    openAll: () => setState(fitted(allOpen(forest))),
    reset: () => setState(fitted(openingFolds(forest, roots))),
  };
}
