import {
  type ComponentProps,
  type PointerEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import type { Point } from "./layout";
import type { Scene } from "./use-scene";

/** A press that moves less than this is a click. */
const SLOP = 5;

/** A card on its way to a new manager. The point is the pointer's, within the frame. */
export type Drag = Point & { id: string; over?: string };

interface Options {
  frame: RefObject<HTMLElement | null>;
  scene: Scene;
  canDrag(id: string): boolean;
  onDrop(id: string, manager: string): void;
}

function agentAt({ clientX, clientY }: PointerEvent): string | undefined {
  return document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-agent]")?.dataset.agent;
}

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Dragging pans, two fingers or Ctrl with the wheel zoom, and a mouse can carry a card. */
export function useGestures({ frame, scene, canDrag, onDrop }: Options): {
  drag?: Drag;
  handlers: ComponentProps<"div">;
} {
  const [drag, setDrag] = useState<Drag>();
  const pointers = useRef(new Map<number, Point>());
  const press = useRef<{ start: Point; card?: string; moved: boolean }>(null);

  function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top } = frame.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    const pinch = Math.max(-25, Math.min(25, event.deltaY));
    if (event.ctrlKey || event.metaKey) scene.zoom(Math.exp(-pinch / 120), pointOf(event));
    else scene.pan({ x: -event.deltaX, y: -event.deltaY });
  });
  useEffect(() => {
    const stop = new AbortController();
    // React's own wheel listener is passive, and could not keep the page from scrolling.
    frame.current?.addEventListener("wheel", (event) => onWheel(event), { passive: false, signal: stop.signal });
    return () => stop.abort();
  }, [frame]);

  function onPointerDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const id = event.pointerType === "touch" ? undefined : agentAt(event);
    pointers.current.set(event.pointerId, pointOf(event));
    press.current = { start: pointOf(event), card: id && canDrag(id) ? id : undefined, moved: false };
  }

  function onPointerMove(event: PointerEvent): void {
    const [last, now] = [pointers.current.get(event.pointerId), pointOf(event)];
    if (!last || !press.current) return;
    if (event.buttons === 0) return release(event);
    if (!press.current.moved && distance(now, press.current.start) < SLOP) return;
    press.current.moved = true;
    // Capturing also sends the closing click to the frame, so a drag selects nothing.
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.current.set(event.pointerId, now);
    const other = [...pointers.current.values()].find((point) => point !== now);
    if (other) scene.zoom(distance(now, other) / Math.max(1, distance(last, other)), other);
    else if (press.current.card) setDrag({ ...now, id: press.current.card, over: agentAt(event) });
    else scene.pan({ x: now.x - last.x, y: now.y - last.y });
  }

  function release(event: PointerEvent): void {
    pointers.current.delete(event.pointerId);
    setDrag(undefined);
  }

  function onPointerUp(event: PointerEvent): void {
    const [card, manager] = [press.current?.moved && press.current.card, agentAt(event)];
    if (card && manager && manager !== card && pointers.current.has(event.pointerId)) onDrop(card, manager);
    release(event);
  }

  return { drag, handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel: release } };
}
