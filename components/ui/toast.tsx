"use client";

import { type ReactNode, useEffect, useState } from "react";
import { type Tone, TONES } from "./tone";

const SHOWN_MS = 5000;

interface Toast {
  message: string;
  tone: Tone;
}

let show: ((toast: Toast) => void) | undefined;

/** A passing confirmation. Anything that the reader must act on belongs in a `Callout`. */
export function toast(message: string, tone: Tone = "success"): void {
  show?.({ message, tone });
}

export function Toaster(): ReactNode {
  const [current, setCurrent] = useState<Toast>();
  useEffect(() => {
    show = setCurrent;
    const timer = setTimeout(() => setCurrent(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [current]);

  const { icon: Icon, ink } = TONES[current?.tone ?? "neutral"];
  return (
    <div
      role="status"
      aria-live="polite"
      className="pointer-events-none fixed inset-x-4 bottom-20 z-60 flex justify-center"
    >
      {current && (
        <p className="overlay flex max-w-md gap-2 px-3.5 py-2.5 font-medium wrap-anywhere">
          <Icon className={`mt-0.5 ${ink}`} />
          {current.message}
        </p>
      )}
    </div>
  );
}
