"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { ConfirmDialog } from "./confirm-dialog";
import { useT } from "./language";
import { text } from "./text";

let askBeforeGoingTo: ((href: string) => void) | undefined;

/** `router.push` that asks first when the page has unsaved edits. */
export function useGuardedNavigation(): (href: string) => void {
  const router = useRouter();
  return (href) => (askBeforeGoingTo ?? router.push)(href);
}

/** While `when` holds, following a link, reloading or closing the tab asks first. */
export function UnsavedGuard({ when }: { when: boolean }): ReactNode {
  const t = useT();
  const router = useRouter();
  const [destination, setDestination] = useState<string>();

  useEffect(() => {
    if (!when) return;
    function holdLink(event: MouseEvent): void {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const opensElsewhere = event.metaKey || event.ctrlKey || link?.target || link?.hasAttribute("download");
      if (!link || opensElsewhere || link.origin !== location.origin || link.pathname === location.pathname) return;
      event.preventDefault();
      setDestination(link.href);
    }
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("click", holdLink, { capture: true, signal });
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    askBeforeGoingTo = setDestination;
    return () => {
      listening.abort();
      askBeforeGoingTo = undefined;
    };
  }, [when]);

  return (
    destination && (
      <ConfirmDialog
        danger
        title={t(text.leaveTitle)}
        description={t(text.leaveBody)}
        confirmLabel={t(text.leave)}
        onConfirm={() => {
          setDestination(undefined);
          router.push(destination);
        }}
        onClose={() => setDestination(undefined)}
      />
    )
  );
}
