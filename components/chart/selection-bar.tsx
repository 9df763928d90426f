"use client";

import { Focus, MessageCircleQuestionMark, Move, X } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import type { Agent } from "@/components/agents/directory";
import { explainHref } from "@/components/explain/reasons";
import { Button, ButtonLink, IconButton } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import { ReachChips } from "./reach-chips";
import { text } from "./text";
import type { Lights } from "./use-lights";

interface SelectionBarProps {
  agent: Agent;
  lights?: Lights;
  error: Error | null;
  onShow(id: string): void;
  /** Absent for an agent with no reports. */
  onFocus?(): void;
  onMove(): void;
  onClear(): void;
}

export function SelectionBar({ agent, lights, error, onShow, onFocus, onMove, onClear }: SelectionBarProps): ReactNode {
  const t = useT();
  return (
    <section aria-label={t(text.selection)} className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-2">
      <AgentName id={agent.id} link badge={false} />
      <div
        aria-live="polite"
        aria-busy={!lights && !error}
        className="flex min-h-7 min-w-0 flex-1 flex-wrap items-center gap-2 max-md:order-last max-md:basis-full"
      >
        {error ? (
          <span className="text-danger">{error.message}</span>
        ) : (
          lights && <ReachChips groups={lights.groups} onChoose={onShow} />
        )}
      </div>
      <div className="ml-auto flex items-center gap-1.5">
        {onFocus && (
          <Button size="sm" icon={Focus} onClick={onFocus}>
            <span className="max-xl:sr-only">{t(text.focus)}</span>
          </Button>
        )}
        <ButtonLink size="sm" icon={MessageCircleQuestionMark} href={explainHref(agent.id)}>
          <span className="max-xl:sr-only">{t(text.explain)}</span>
        </ButtonLink>
        {agent.editable && (
          <Button size="sm" icon={Move} onClick={onMove}>
            <span className="max-xl:sr-only">{t(text.move)}</span>
          </Button>
        )}
        <IconButton icon={X} label={t(text.clear)} onClick={onClear} />
      </div>
    </section>
  );
}
