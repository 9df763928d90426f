"use client";

import { clsx } from "clsx";
import { RotateCw } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction, useApi } from "@/components/api/use-api";
import { ActionDialog } from "@/components/ui/action-dialog";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { text as kitText } from "@/components/ui/text";
import { STOPPED_STATES } from "@/lib/policy/work";
import { STATE_TONES } from "./state-badge";
import { workText } from "./text";
import { TextBlock } from "./text-block";
import { WORK_TOPICS } from "./topics";
import { showRefusal, Why } from "./why";
import { WorkFacts } from "./work-facts";

const OPEN_WORK = "work";

interface WorkButtonProps {
  id: string;
  className?: string;
  children: ReactNode;
}

/** Opens a piece of work in the page's `OpenWork`. */
export function WorkButton({ id, className, children }: WorkButtonProps): ReactNode {
  const [, open] = useQueryState(OPEN_WORK);
  return (
    <button
      type="button"
      className={clsx("min-h-6 max-w-full rounded text-left hover:underline", className)}
      onClick={() => open(id)}
    >
      {children}
    </button>
  );
}

/** Shows the piece of work that the address names. */
export function OpenWork(): ReactNode {
  const [id, open] = useQueryState(OPEN_WORK);
  return id && <WorkDialog key={id} id={id} onClose={() => open(null)} />;
}

function WorkDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const t = useT();
  const query = useApi(WORK_TOPICS, "getWork", { id });
  const control = useAction((verb: "cancel" | "retry") => api[`${verb}Work`]({ id }));
  const [confirming, setConfirming] = useState(false);
  const { name, state, step, editable } = query.data ?? {};

  const button = STOPPED_STATES.some((stopped) => stopped === state) ? (
    <Button icon={RotateCw} pending={control.isPending} onClick={() => control.mutate("retry")}>
      {t(kitText.retry)}
    </Button>
  ) : (
    <Button
      variant="danger-outline"
      pending={control.isPending}
      onClick={() => (step ? setConfirming(true) : control.mutate("cancel"))}
    >
      {t(step ? workText.cancelStep : workText.cancelWork)}
    </Button>
  );
  return (
    <Dialog
      size="lg"
      title={name ?? t(workText.work)}
      error={control.error && showRefusal(control.error)}
      footer={editable && state !== "done" && button}
      onClose={onClose}
    >
      <QueryBoundary query={query}>
        {(work) => (
          // The text may be all that there is, and the keyboard must be able to scroll it.
          // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
          <div tabIndex={0} className="space-y-4 rounded">
            {work.message && (
              <Callout tone={STATE_TONES[work.state]}>
                <Why {...work} />
              </Callout>
            )}

            <TextBlock label={t(workText.instructions)}>{work.prompt}</TextBlock>
            <TextBlock label={t(workText.output)}>{work.output}</TextBlock>
            <TextBlock label={t(workText.errorOutput)}>{work.error_output}</TextBlock>
            <WorkFacts work={work} />
          </div>
        )}
      </QueryBoundary>
      {confirming && step && (
        <ActionDialog
          danger
          title={t(workText.cancelStepTitle(step))}
          description={t(workText.cancelStepBody)}
          confirmLabel={t(workText.cancelSteps)}
          cancelLabel={t(workText.keepSteps)}
          send={() => api.cancelWork({ id })}
          onClose={() => setConfirming(false)}
        />
      )}
    </Dialog>
  );
}
