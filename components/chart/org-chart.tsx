"use client";

import { X } from "lucide-react";
import { type ReactNode, useId, useMemo, useRef, useState } from "react";
import type { Directory } from "@/components/agents/directory";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { useT } from "@/components/ui/language";
import { groupBy } from "@/lib/common/collections";
import { Forest, isFault, TOP } from "@/lib/policy/forest";
import { Legend } from "./legend";
import { ManagerDialog } from "./manager-dialog";
import { Measured } from "./measured";
import { CountChip } from "./reach-chips";
import { SelectionBar } from "./selection-bar";
import { Stage, type StageHandle } from "./stage";
import { text } from "./text";
import { useLights } from "./use-lights";
import { useLinks } from "./use-links";
import { useMove } from "./use-move";

type Choice = { agent: string | null; team: string | null };

interface OrgChartProps {
  directory: Directory;
  choice: Choice;
  choose(change: Partial<Choice>): void;
}

function isWithin(forest: Forest, team: string, id: string): boolean {
  let member = id;
  while (member !== TOP && member !== team) member = forest.parentOf(member);
  return member === team;
}

export function OrgChart({ directory, choice, choose }: OrgChartProps): ReactNode {
  const t = useT();
  const keysId = useId();
  const stage = useRef<StageHandle>(null);
  const links = useLinks();
  // Nearly always there are none, and their arrival should not build the forest again.
  const bridges = links.bridges?.length ? links.bridges : undefined;
  const forest = useMemo(() => new Forest(directory.agents, bridges), [directory, bridges]);
  const agent = directory.byId.get(choice.agent ?? "");
  const head = directory.byId.get(choice.team ?? "");
  // Selecting someone outside the team in focus shows everyone again.
  const team = head && (!agent || isWithin(forest, head.id, agent.id)) ? head : undefined;
  const roots = useMemo(() => (team ? [team.id] : forest.childrenOf(TOP)), [forest, team]);
  const { lights, error } = useLights(forest, agent?.id);
  const [choosingManager, setChoosingManager] = useState(false);

  const select = (id: string | null): void => choose({ agent: id, team: team?.id ?? null });
  const { move, dialog } = useMove(directory, select);
  const show = (id: string): void => (team && !isWithin(forest, team.id, id) ? select(id) : stage.current?.show(id));
  const chooseManager = (): void => setChoosingManager(agent?.editable ?? false);
  // Without org.toml everyone is unregistered, and the page says why.
  const flagged = directory.problem ? [] : [...groupBy(forest.flags.keys(), (id) => forest.flags.get(id)!)];

  return (
    <Card className="flex h-[calc(100dvh-8.25rem)] min-h-[28rem] flex-col max-lg:h-[calc(100dvh-13.25rem)]">
      {(team || flagged.length > 0) && (
        <div className="flex shrink-0 items-center gap-2 overflow-x-auto border-b px-3 py-2 *:shrink-0">
          {team && (
            <Button size="sm" icon={X} onClick={() => choose({ team: null })}>
              {t(text.leaveTeam(team.display_name))}
            </Button>
          )}
          {flagged.map(([flag, ids]) => (
            <CountChip
              key={flag}
              label={t(text.flagged[flag])}
              ids={ids}
              color={`var(--color-${isFault(flag) ? "danger" : "warning"})`}
              onChoose={select}
            />
          ))}
        </div>
      )}
      {/* Another team, the loss or return of org.toml, or late bridges redraw it all, so the view starts afresh. */}
      <Measured key={`${team?.id} ${directory.problem?.code} ${Boolean(bridges)}`}>
        {(size) => (
          <Stage
            ref={stage}
            {...{ directory, forest, roots, size, lights, select, chooseManager }}
            selected={agent?.id}
            describedBy={keysId}
            onDrop={move}
          />
        )}
      </Measured>
      <div className="flex min-h-12.5 items-center border-t py-2 pr-2 pl-4">
        {agent ? (
          <SelectionBar
            agent={agent}
            lights={lights}
            error={error}
            onShow={show}
            onFocus={forest.sizeOf(agent.id) > 0 && agent !== team ? () => choose({ team: agent.id }) : undefined}
            onMove={chooseManager}
            onClear={() => select(null)}
          />
        ) : (
          <Legend departments={directory.departments} />
        )}
      </div>
      <p id={keysId} hidden>
        {t(text.keys)}
      </p>
      {choosingManager && agent && (
        <ManagerDialog
          agent={agent}
          onClose={() => setChoosingManager(false)}
          onChoose={(manager) => {
            setChoosingManager(false);
            move(agent.id, manager);
          }}
        />
      )}
      {dialog}
    </Card>
  );
}
