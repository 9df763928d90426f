import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False while the page is still only the server's HTML, with no handlers attached. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
