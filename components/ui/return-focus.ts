import { useState } from "react";

/** What last opened a dialog from the page itself. A dialog that replaces another returns there too. */
let openerOnPage: Element | null = null;

function findOpeners(): (Element | null)[] {
  const focused = document.activeElement;
  // A menu closes as its item opens the dialog, so the menu's button stands in for the item.
  const menuButton = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  const opener = menuButton ? document.getElementById(menuButton) : focused;
  if (opener !== document.body && !opener?.closest("[role=dialog]")) openerOnPage = opener;
  return [opener, openerOnPage];
}

/** Radix returns focus to a dialog's trigger. Ours are opened by mounting them and have none, so remember the opener. */
export function useReturnFocus(): (event: Event) => void {
  const [openers] = useState(() => (globalThis.document ? findOpeners() : []));
  return (event) => {
    event.preventDefault();
    const opener = openers.find((element) => element?.isConnected && element !== document.body);
    if (opener instanceof HTMLElement) opener.focus();
  };
}
