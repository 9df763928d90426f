"use client";

import { Pause, Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button } from "@/components/ui/button";
import { useT } from "@/components/ui/language";
import type { AgentDetail } from "@/lib/operations/agents/get-agent";
import { text } from "./text";

const SWITCHES = [
  { from: "active", to: "paused", icon: Pause, words: text.pause },
  { from: "paused", to: "active", icon: Play, words: text.resume },
] as const;

export function PauseButton({ agent }: { agent: AgentDetail }): ReactNode {
  const t = useT();
  // Kept from the click, so that an open question does not turn into its opposite when someone else acts first.
  const [asked, setAsked] = useState<(typeof SWITCHES)[number]>();
  const offered = SWITCHES.find(({ from }) => from === agent.status);
  return (
    <>
      {offered && (
        <Button icon={offered.icon} onClick={() => setAsked(offered)}>
          {t(offered.words.label)}
        </Button>
      )}
      {asked && (
        <ReviewDialog
          title={t(asked.words.title(agent.display_name))}
          description={t(asked.words.effect)}
          confirmLabel={t(asked.words.label)}
          request={{ operation: "setStatus", input: { id: agent.id, status: asked.to } }}
          onClose={() => setAsked(undefined)}
        />
      )}
    </>
  );
}
