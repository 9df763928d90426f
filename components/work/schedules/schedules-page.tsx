"use client";

import { CalendarClock, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Parties } from "@/components/agents/parties";
import { api } from "@/components/api/client";
import { usePages } from "@/components/api/use-pages";
import { useViewer } from "@/components/api/viewer";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { PageHeader } from "@/components/ui/page-header";
import { Popover } from "@/components/ui/popover";
import { QueryBoundary } from "@/components/ui/query-boundary";
import type { Schedule } from "@/lib/operations/schedules/schedules";
import { RecurringRow } from "../recurring-row";
import { workText } from "../text";
import { WORK_TOPICS } from "../topics";
import { Why } from "../why";
import { OpenWork } from "../work-dialog";
import { GrantLink } from "../work-facts";
import { NextTimes, ZonedTime } from "./next-times";
import { ScheduleDialog } from "./schedule-dialog";
import { text } from "./text";

function When({ schedule }: { schedule: Schedule }): ReactNode {
  const { cron, cron_timezone, next_at, sender, agent_id, delegation_id, creator_name } = schedule;
  const t = useT();
  const next = next_at && (
    <button type="button" className="min-h-6 rounded underline decoration-dotted underline-offset-2 hover:text-ink">
      {t(text.next)} <ZonedTime time={next_at} zone={cron_timezone} dateStyle="medium" />
    </button>
  );
  return (
    <>
      <Parties sender={sender} target={agent_id} />
      {schedule.blocked && (
        <p className="flex flex-wrap items-center gap-x-2 py-0.5 text-xs">
          <Badge tone="warning">{t(text.blocked)}</Badge>
          <span className="text-muted">
            {/* Explain would deny an employee's own schedule for the wrong reason: as a delegation to itself. */}
            <Why {...schedule.blocked} sender={sender === agent_id ? null : sender} target={agent_id} />
          </span>
        </p>
      )}
      <div className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
        <Code>{cron}</Code>
        {cron_timezone}
        {next ? (
          <Popover trigger={next} label={t(text.nextTimes)} className="w-96 *:border-0">
            <NextTimes timing={{ cron, cron_timezone }} />
          </Popover>
        ) : (
          <span>{t(text.paused)}</span>
        )}
      </div>
      {creator_name && (
        <p className="text-xs text-muted">
          {t(workText.createdBy)} {creator_name}
        </p>
      )}
      {delegation_id && (
        <p className="text-xs/6 text-muted">
          {t(workText.grant)} <GrantLink id={delegation_id} />
        </p>
      )}
    </>
  );
}

export function SchedulesPage(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const [adding, setAdding] = useState(false);
  const pages = usePages(WORK_TOPICS, "listSchedules");
  const add = isAdmin && (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t(text.addSchedule)}
    </Button>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(text.description)} actions={add} />
      <QueryBoundary query={pages}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={CalendarClock} title={t(text.empty)} description={t(text.emptyHint)} />
          ) : (
            <ul aria-label={t(text.title)} className="divide-y rounded-lg border">
              {items.map((schedule) => (
                <RecurringRow
                  key={schedule.id}
                  item={schedule}
                  on={!schedule.paused}
                  onSwitch={(on) => api.updateSchedule({ id: schedule.id, paused: !on })}
                  onRemove={() => api.deleteSchedule({ id: schedule.id })}
                  editable={schedule.editable}
                  trigger={<When schedule={schedule} />}
                  instructions={schedule.task}
                />
              ))}
            </ul>
          )
        }
      </QueryBoundary>
      <MoreButton pages={pages} />
      {adding && <ScheduleDialog onClose={() => setAdding(false)} />}
      <OpenWork />
    </>
  );
}
