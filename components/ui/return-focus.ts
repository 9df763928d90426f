import { useState } from "react";

/** Radix returns focus to a dialog's trigger. Ours are opened by mounting them and have none, so remember the opener. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(() => globalThis.document?.activeElement);
  return (event) => {
    event.preventDefault();
    if (opener instanceof HTMLElement) opener.focus();
  };
}
