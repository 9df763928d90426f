"use client";

import { clsx } from "clsx";
import { Link2, Minus, TriangleAlert } from "lucide-react";
import { memo, type ReactNode } from "react";
import type { Agent } from "@/components/agents/directory";
import { statusName } from "@/components/agents/text";
import { REASON_COLORS, REASON_LABELS } from "@/components/explain/reasons";
import { departmentColors } from "@/components/ui/department-color";
import { useT } from "@/components/ui/language";
import { text as kitText } from "@/components/ui/text";
import { number } from "@/lib/common/number";
import type { AllowReason } from "@/lib/policy/decide";
import { type Flag, isFault } from "@/lib/policy/forest";
import { CARD, type Spot } from "./layout";
import { text } from "./text";

export const cardId = (id: string): string => `chart-card-${id}`;

interface AgentCardProps {
  agent: Agent;
  spot: Spot;
  flag?: Flag;
  /** How many are below it, and how many of those are lit. */
  below: number;
  litBelow?: number;
  open: boolean;
  paired: boolean;
  hasNamesake: boolean;
  /** Why the selected agent may delegate to this one. */
  reason?: AllowReason;
  look?: "selected" | "dimmed" | "drop";
}

/** Clicks and keys are handled by the tree around it. */
export const AgentCard = memo(function AgentCard(props: AgentCardProps): ReactNode {
  const { agent, spot, flag, below, open, paired, hasNamesake, reason, look } = props;
  const t = useT();
  const { id, display_name, department, status } = agent;
  const { fill, ink } = departmentColors(department);
  const light = reason && look !== "drop" ? REASON_COLORS[reason] : undefined;
  const dimmed = look === "dimmed";
  const details = [
    status !== "active" && t(statusName(status)),
    hasNamesake && id,
    department || t(kitText.noDepartment),
  ];
  return (
    <div
      role="treeitem"
      id={cardId(id)}
      data-agent={id}
      title={`${display_name} (${id})`}
      aria-level={spot.level}
      aria-posinset={spot.place}
      aria-setsize={spot.teamSize}
      aria-selected={look === "selected"}
      aria-expanded={below > 0 ? open : undefined}
      style={{
        ...CARD,
        left: spot.x,
        top: spot.y - CARD.height / 2,
        borderColor: light?.line,
        background: light?.fill,
      }}
      className={clsx(
        "absolute flex cursor-pointer items-center gap-2 rounded-lg border pr-3 pl-1.5 transition-colors",
        dimmed ? "bg-canvas text-muted" : "bg-raised shadow-control",
        look === "selected" || look === "drop"
          ? "border-accent-solid ring-3 ring-accent-solid/30"
          : "hover:border-muted",
        !look && "border-line-strong/70",
        status !== "active" && "border-dashed",
      )}
    >
      <span
        aria-hidden
        className={clsx(
          "grid size-6.5 shrink-0 place-items-center rounded-md text-[11px] font-semibold",
          dimmed && "grayscale",
        )}
        style={
          look === "selected"
            ? { background: "var(--color-accent-solid)", color: "white" }
            : { background: light ? "var(--color-raised)" : fill, color: ink }
        }
      >
        {initialsOf(display_name)}
      </span>
      <span className="min-w-0 flex-1">
        <span className={clsx("block truncate text-[13px]/4", !dimmed && "font-medium")}>{display_name}</span>{" "}
        <span className="flex items-center gap-1 text-[11px]/3.5 text-muted">
          <span className="truncate">{details.filter(Boolean).join(" · ")}</span>
          {paired && !light && <Link2 className="size-3" />}{" "}
          {light && reason && (
            <span className="ml-auto shrink-0 font-medium" style={{ color: light.ink }}>
              {t(REASON_LABELS[reason])}
            </span>
          )}
        </span>
      </span>{" "}
      {flag && <FlagNote flag={flag} agent={agent} />}
      {below > 0 && <FoldHandle {...props} />}
    </div>
  );
});

function initialsOf(name: string): string {
  const words = name.match(/\p{L}[\p{L}\p{M}'-]*/gu) ?? [name];
  const letters = [words[0], ...words.slice(1).slice(-1)].map((word) => [...word][0]!.toUpperCase());
  // Two Chinese characters would not fit.
  return letters.some((letter) => /\p{Script=Han}/u.test(letter)) ? letters[0]! : letters.join("");
}

function FlagNote({ flag, agent }: { flag: Flag; agent: Agent }): ReactNode {
  const t = useT();
  return (
    <span
      className={clsx(
        "absolute bottom-full left-0.5 mb-0.5 flex max-w-56 items-center gap-1 text-[11px]/4 font-medium",
        isFault(flag) ? "text-danger" : "text-warning",
      )}
    >
      <TriangleAlert className="size-3" />
      <span className="truncate">{t(text.flag[flag](agent.reports_to ?? ""))}</span>
    </span>
  );
}

function FoldHandle({ open, below, litBelow }: AgentCardProps): ReactNode {
  const t = useT();
  const lit = !open && Boolean(litBelow);
  const amount = lit && litBelow !== below ? `${number(litBelow!)} / ${number(below)}` : number(below);
  return (
    <span
      data-fold
      aria-hidden
      title={t(open ? text.collapse : text.expand(below))}
      className={clsx(
        "absolute left-full -ml-2 grid h-4.5 min-w-4.5 place-items-center rounded-full border text-[10px]/none font-semibold whitespace-nowrap tabular-nums",
        "after:absolute after:-inset-1.5 hover:border-accent",
        lit ? "border-accent-solid bg-accent-solid text-white" : "border-line-strong bg-raised text-muted",
        !open && "px-1.5",
      )}
    >
      {open ? <Minus className="size-2.5" /> : amount}
    </span>
  );
}
