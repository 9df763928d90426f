"use client";

import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Size } from "./camera";

/** Fills the space that is left, and tells its children how large that is. */
export function Measured({ children }: { children(size: Size): ReactNode }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const box = element.current!;
    const measure = (): void => setSize({ width: box.clientWidth, height: box.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    // The observer's first report would come a frame later.
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={element} className="relative min-h-0 flex-1 bg-canvas first:rounded-t-lg">
      {size && children(size)}
    </div>
  );
}
