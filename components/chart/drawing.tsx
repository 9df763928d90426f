"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import type { Directory } from "@/components/agents/directory";
import { Button } from "@/components/ui/button";
import { departmentColors } from "@/components/ui/department-color";
import { useT } from "@/components/ui/language";
import { type Forest, TOP } from "@/lib/policy/forest";
import { AgentCard, cardId } from "./agent-card";
import { boxOf, type Size } from "./camera";
import { CARD, type Spot, touches } from "./layout";
import { type Line, Lines } from "./lines";
import { text } from "./text";
import type { Lights } from "./use-lights";
import { useLinks } from "./use-links";
import type { Scene } from "./use-scene";

interface DrawingProps extends ComponentProps<"div"> {
  directory: Directory;
  forest: Forest;
  scene: Scene;
  size: Size;
  selected?: string;
  lights?: Lights;
  dropTarget?: string;
}

/** The cards and lines that are on screen, and no others. Other props go to the element with the `tree` role. */
export function Drawing({
  directory,
  forest,
  scene,
  size,
  selected,
  lights,
  dropTarget,
  ...tree
}: DrawingProps): ReactNode {
  const t = useT();
  const { allow = [], allow_one_way = [] } = useLinks();
  const { view, layout } = scene;
  const box = boxOf(view, size);
  const spots = [...layout.spots.values()];
  // The selected card stays when it is off screen, since a screen reader's focus is on it.
  const shown = spots.filter((spot) => touches(box, spot) || spot.id === selected);
  const paired = new Set([...allow, ...allow_one_way].flat());
  const isDimmed = (id: string): boolean => lights !== undefined && id !== selected && !lights.reasons.has(id);

  const reportingLines = spots.flatMap(({ id, parent, ...to }): Line | [] => {
    if (!parent || !touches(box, parent, to)) return [];
    const color = departmentColors(directory.byId.get(id)?.department ?? "").solid;
    return { kind: "reports", key: id, from: parent, to, color, quiet: [id, forest.parentOf(id)].some(isDimmed) };
  });
  function link(kind: "pair" | "one_way_pair" | "loop", ids: string[]): Line | [] {
    const [from, to] = ids.map((id) => layout.spots.get(id));
    if (!from || !to || !(touches(box, from) || touches(box, to))) return [];
    return {
      kind,
      key: `${kind} ${ids.join(" ")}`,
      from,
      to,
      quiet: selected !== undefined && !ids.includes(selected),
    };
  }
  const loopHeads = spots.filter(({ id }) => forest.flags.get(id) === "loop" && forest.parentOf(id) === TOP);
  const links = [
    ...allow.flatMap((pair) => link("pair", pair)),
    ...allow_one_way.flatMap((pair) => link("one_way_pair", pair)),
    ...loopHeads.flatMap(({ id }) => link("loop", [id, directory.byId.get(id)!.reports_to!])),
  ];

  function card(spot: Spot): ReactNode {
    const { id } = spot;
    const agent = directory.byId.get(id)!;
    return (
      <AgentCard
        key={id}
        agent={agent}
        spot={spot}
        flag={directory.problem ? undefined : forest.flags.get(id)}
        below={forest.sizeOf(id)}
        litBelow={lights?.below.get(id)}
        open={scene.isOpen(id)}
        paired={paired.has(id)}
        hasNamesake={directory.names.get(agent.display_name)! > 1}
        reason={lights?.reasons.get(id)}
        look={id === selected ? "selected" : id === dropTarget ? "drop" : isDimmed(id) ? "dimmed" : undefined}
      />
    );
  }

  const transform = `translate(${Math.round(view.x)}px, ${Math.round(view.y)}px) scale(${view.scale})`;
  return (
    <>
      <div
        role="tree"
        tabIndex={0}
        aria-label={t(text.title)}
        aria-activedescendant={selected && layout.spots.has(selected) ? cardId(selected) : undefined}
        className="absolute inset-0 rounded-t-lg -outline-offset-2"
        {...tree}
      >
        <div className="absolute origin-top-left" style={{ transform }}>
          <Lines lines={[...reportingLines, ...links]} />
          {shown.filter(({ pager }) => !pager).map(card)}
        </div>
      </div>
      <div className="absolute origin-top-left" style={{ transform }}>
        {shown.map(
          ({ id, x, y, pager }) =>
            pager && (
              <Button
                key={id}
                size="sm"
                icon={pager.side === "before" ? ChevronUp : ChevronDown}
                onClick={() => scene.turnPage(pager)}
                className="absolute -translate-y-1/2 border-dashed"
                style={{ left: x, top: y, width: CARD.width }}
              >
                {t(text.pager[pager.side](pager.count))}
              </Button>
            ),
        )}
      </div>
    </>
  );
}
