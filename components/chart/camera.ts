import { type Box, CARD, type Layout, type Point } from "./layout";

export const SCALE = { least: 0.3, readable: 0.8, most: 1.6 };
const MARGIN = 28;

export type Size = { width: number; height: number };
/** A point of the chart is on screen at `x + scale × its x`, and likewise for y. */
export type View = Point & { scale: number };
/** Says where one card is on screen, so that this card holds still when folding or an edit moves the others. */
export type Camera = View & { anchor: string };

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export function viewOf({ anchor, x, y, scale }: Camera, { spots }: Layout): View | undefined {
  const spot = spots.get(anchor);
  return spot && { x: x - spot.x * scale, y: y - spot.y * scale, scale };
}

export function cameraOn(anchor: string, { x, y, scale }: View, { spots }: Layout): Camera {
  const spot = spots.get(anchor) ?? { x: 0, y: 0 };
  return { anchor, x: x + spot.x * scale, y: y + spot.y * scale, scale };
}

/** Shows everything if that is possible at `least` or larger, and otherwise starts from the first root. */
export function fitting(layout: Layout, size: Size, least: number = SCALE.readable): Camera {
  const { right: width, top, bottom } = layout.bounds;
  const [across, down] = [size.width - 2 * MARGIN, size.height - 2 * MARGIN];
  const scale = clamp(Math.min(across / width, down / (bottom - top)), least, 1);
  const [root] = layout.spots.values();
  const spare = Math.max(0, bottom - top - down / scale) / 2;
  const middle = clamp(root?.y ?? 0, (top + bottom) / 2 - spare, (top + bottom) / 2 + spare);
  const x = Math.max(MARGIN / 4, (size.width - width * scale) / 2);
  return cameraOn(root?.id ?? "", { x, y: size.height / 2 - middle * scale, scale }, layout);
}

/** Moves just enough to show the anchor, with `room` to its right and `reach` above and below it if there is space. */
export function nudged(camera: Camera, size: Size, { room = 0, reach = 0 } = {}): Camera {
  const { x, y, scale } = camera;
  const edge = Math.min(size.height / 2, MARGIN / 2 + (CARD.height / 2 + reach) * scale);
  return {
    ...camera,
    x: clamp(x, MARGIN / 4, size.width - MARGIN / 4 - (CARD.width + room) * scale),
    y: clamp(y, edge, size.height - edge),
  };
}

/** Puts a card at half height, with as much of the chart's width around it as fits. */
export function centredOn(anchor: string, layout: Layout, size: Size, wanted: number): Camera {
  const scale = Math.max(wanted, SCALE.readable);
  const across = cameraOn(anchor, { x: (size.width - layout.bounds.right * scale) / 2, y: 0, scale }, layout);
  return nudged({ ...across, y: size.height / 2 }, size, { room: 2 * MARGIN });
}

/** Zooms so that what is under `fixed` stays there. */
export function zoomed(camera: Camera, factor: number, fixed: Point): Camera {
  const scale = clamp(camera.scale * factor, SCALE.least, SCALE.most);
  const along = (axis: "x" | "y"): number => fixed[axis] + ((camera[axis] - fixed[axis]) * scale) / camera.scale;
  return { ...camera, x: along("x"), y: along("y"), scale };
}

/** The part of the chart that is on screen. */
export function boxOf({ x, y, scale }: View, { width, height }: Size): Box {
  return { left: -x / scale, top: -y / scale, right: (width - x) / scale, bottom: (height - y) / scale };
}
