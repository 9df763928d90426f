"use client";

import type { ReactNode } from "react";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { Link } from "@/components/ui/link";
import { employeeHref, useAgent } from "./directory";

interface AgentNameProps {
  id: string;
  /** Links to the employee's page. */
  link?: boolean;
  badge?: boolean;
  /** Shows the id as well. It is always shown when two employees share the name. */
  showId?: boolean;
}

/** A name with its department. An id that is not in the directory, such as `cron` or a removed one, is shown as it is. */
export function AgentName({ id, link = false, badge = true, showId = false }: AgentNameProps): ReactNode {
  const { agent, hasNamesake } = useAgent(id);
  if (!agent) return <span className="font-mono text-xs wrap-anywhere">{id}</span>;
  const name = { title: `${agent.display_name} (${id})`, children: agent.display_name };
  return (
    <span className="inline-flex max-w-full min-w-0 items-center gap-1.5 align-bottom">
      {link ? (
        <Link href={employeeHref(id)} className="truncate font-medium hover:underline" {...name} />
      ) : (
        <span className="truncate font-medium" {...name} />
      )}{" "}
      {(showId || hasNamesake) && <span className="shrink-2 truncate font-mono text-xs text-muted">{id}</span>}{" "}
      {badge && agent.department && <DepartmentBadge department={agent.department} />}
    </span>
  );
}
