"use client";

import { Command } from "cmdk";
import * as Dialog from "radix-ui/dialog";
import { type ReactNode, useState } from "react";
import { AgentOption } from "@/components/agents/agent-option";
import { employeeHref, useDirectory } from "@/components/agents/directory";
import { searchAgents } from "@/components/agents/search";
import { useViewer } from "@/components/api/viewer";
import { CommandInput, CommandItem } from "@/components/ui/command";
import { useT } from "@/components/ui/language";
import { useReturnFocus } from "@/components/ui/return-focus";
import { useGuardedNavigation } from "@/components/ui/unsaved-guard";
import { PAGES } from "./navigation";
import { text } from "./text";

const MOST_AGENTS = 20;
const GROUP =
  "**:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-muted";

export default function Palette({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const navigate = useGuardedNavigation();
  const directory = useDirectory();
  const [query, setQuery] = useState("");

  const wanted = query.trim().toLowerCase();
  const pages = PAGES.filter(
    ({ roles, title }) => roles.includes(role) && `${title.en} ${title.zh}`.toLowerCase().includes(wanted),
  );
  const agents = wanted ? searchAgents(directory.data?.agents ?? [], query).slice(0, MOST_AGENTS) : [];

  function go(href: string): void {
    onClose();
    navigate(href);
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-scrim p-3 sm:pt-[14vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onCloseAutoFocus={useReturnFocus()}
            className="overlay w-full max-w-xl"
          >
            <Dialog.Title className="sr-only">{t(text.search)}</Dialog.Title>
            <Command label={t(text.searchAll)} shouldFilter={false} vimBindings={false} className={GROUP}>
              <CommandInput value={query} onValueChange={setQuery} placeholder={t(text.searchAll)} />
              <Command.List label={t(text.search)} className="max-h-[min(24rem,60dvh)] scroll-py-1 overflow-y-auto p-1">
                {pages.length > 0 && (
                  <Command.Group heading={t(text.pages)}>
                    {pages.map((page) => (
                      <CommandItem key={page.href} value={page.href} onSelect={() => go(page.href)}>
                        <page.icon className="text-muted" />
                        {t(page.title)}
                      </CommandItem>
                    ))}
                  </Command.Group>
                )}
                {agents.length > 0 && (
                  <Command.Group heading={t(text.employees)}>
                    {agents.map((agent) => (
                      <AgentOption key={agent.id} agent={agent} onSelect={() => go(employeeHref(agent.id))} />
                    ))}
                  </Command.Group>
                )}
              </Command.List>
              {pages.length + agents.length === 0 && !directory.isPending && (
                <p className="pt-4 pb-6 text-center text-muted">{directory.error?.message ?? t(text.nothingFound)}</p>
              )}
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
