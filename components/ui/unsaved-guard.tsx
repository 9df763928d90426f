"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { ConfirmDialog } from "./confirm-dialog";
import { useT } from "./language";
import { text } from "./text";

const CONFIRMED = Symbol("confirmed");

let askBeforeGoingTo: ((href: string) => void) | undefined;

/** `router.push` that asks first when the page has unsaved edits. */
export function useGuardedNavigation(): (href: string) => void {
  const router = useRouter();
  return (href) => (askBeforeGoingTo ?? router.push)(href);
}

/** While `when` holds, following a link, going back, reloading or closing the tab asks first. */
export function UnsavedGuard({ when }: { when: boolean }): ReactNode {
  const t = useT();
  const router = useRouter();
  const [destination, setDestination] = useState<{ go(): void }>();

  useEffect(() => {
    if (!when) return;
    const askFor = (href: string): void => setDestination({ go: () => router.push(href) });
    function holdLink(event: MouseEvent): void {
      const link = event.target instanceof Element ? event.target.closest("a") : null;
      const opensElsewhere = event.metaKey || event.ctrlKey || link?.target || link?.hasAttribute("download");
      if (!link || opensElsewhere || link.origin !== location.origin || link.pathname === location.pathname) return;
      event.preventDefault();
      askFor(link.href);
    }
    function holdTraversal(event: NavigateEvent): void {
      const { key, url } = event.destination;
      if (event.navigationType !== "traverse" || !event.cancelable || event.info === CONFIRMED) return;
      if (new URL(url).pathname === location.pathname) return;
      event.preventDefault();
      setDestination({ go: () => navigation.traverseTo(key, { info: CONFIRMED }) });
    }
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("click", holdLink, { capture: true, signal });
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    window.navigation?.addEventListener("navigate", holdTraversal, { signal });
    askBeforeGoingTo = askFor;
    return () => {
      listening.abort();
      askBeforeGoingTo = undefined;
    };
  }, [when, router]);

  return (
    destination && (
      <ConfirmDialog
        danger
        title={t(text.leaveTitle)}
        description={t(text.leaveBody)}
        confirmLabel={t(text.leave)}
        onConfirm={() => {
          setDestination(undefined);
          destination.go();
        }}
        onClose={() => setDestination(undefined)}
      />
    )
  );
}
