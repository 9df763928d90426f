"use client";

import { clsx } from "clsx";
import { ArrowRight, CircleCheck, CircleSlash } from "lucide-react";
import type { ReactNode } from "react";
import { AgentName } from "@/components/agents/agent-name";
import { useDirectory } from "@/components/agents/directory";
import { ManagerName } from "@/components/agents/manager-name";
import { useViewer } from "@/components/api/viewer";
import { withQuery } from "@/components/api/with-query";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code";
import { common } from "@/components/ui/common-text";
import { DepartmentBadge } from "@/components/ui/department-badge";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { type Column, Table } from "@/components/ui/table";
import type { Explanation } from "@/lib/operations/delegation/check";
import { text } from "./text";

/** Of a longer path, only the two ends are drawn. */
const STEPS_SHOWN = 24;

export function VerdictCard({ explanation }: { explanation: Explanation }): ReactNode {
  const t = useT();
  const { allowed, reason, message, policy, sender, target, evidence } = explanation;
  const byId = useDirectory().data?.byId;
  const { role } = useViewer();
  const Icon = allowed ? CircleCheck : CircleSlash;
  const path = evidence.path ?? evidence.pair;
  return (
    <>
      <Card className="overflow-hidden">
        <div
          role="status"
          aria-label={t(text.verdict)}
          className={clsx("flex gap-3 p-4", allowed ? "bg-success-soft" : "bg-danger-soft")}
        >
          <Icon className={clsx("mt-0.5 size-5", allowed ? "text-success" : "text-danger")} />
          <div className="min-w-0 space-y-1">
            <h2 className={clsx("text-base font-semibold", allowed ? "text-success" : "text-danger")}>
              {t(allowed ? common.allowed : common.denied)}
            </h2>
            <p className="wrap-anywhere">{message}</p>
          </div>
        </div>
        {path && <Path label={t(evidence.path ? text.path : text.pair)} ids={path} />}
        <div className="flex flex-wrap items-center gap-x-5 gap-y-1 border-t px-4 py-2.5 text-muted">
          <span>
            {t(common.reason)} <Code>{reason}</Code>
          </span>
          {evidence.policies && role !== "manager" && (
            <Link className="link" href="/policies">
              {evidence.policies.map(({ id }) => id).join(", ")}
            </Link>
          )}
          {policy && !evidence.policies && (
            <span>
              {t(text.policy)} <Code>{policy}</Code>
            </span>
          )}
          {byId?.has(sender) && (
            <Link className="link sm:ml-auto" href={withQuery("/chart", { agent: sender })}>
              {t(text.onChart)}
            </Link>
          )}
        </div>
      </Card>
      {evidence.departments && (
        <Compared
          sides={[
            { id: sender, department: evidence.departments.sender },
            { id: target, department: evidence.departments.target },
          ]}
        />
      )}
    </>
  );
}

function Path({ label, ids }: { label: string; ids: readonly string[] }): ReactNode {
  const half = STEPS_SHOWN / 2;
  const steps = ids.length > STEPS_SHOWN ? [...ids.slice(0, half), "…", ...ids.slice(-half)] : ids;
  return (
    <ol aria-label={label} className="flex flex-wrap items-center gap-2 border-t p-4">
      {steps.map((id, index) => (
        <li key={index} className="flex min-w-0 items-center gap-2">
          {index > 0 && <ArrowRight className="text-muted" />}
          <span className="flex min-w-0 rounded-md border px-2.5 py-1.5 shadow-control">
            <AgentName id={id} link />
          </span>
        </li>
      ))}
    </ol>
  );
}

type Side = { id: string; department: string };

function Compared({ sides }: { sides: Side[] }): ReactNode {
  const t = useT();
  const byId = useDirectory().data?.byId;
  function managerOf({ id }: Side): ReactNode {
    const agent = byId?.get(id);
    return agent && <ManagerName agent={agent} />;
  }
  const columns: Column<Side>[] = [
    { key: "employee", header: t(common.employee), cell: ({ id }) => <AgentName id={id} badge={false} link /> },
    {
      key: "department",
      header: t(common.department),
      cell: ({ department }) => <DepartmentBadge department={department} />,
    },
    { key: "manager", header: t(common.manager), className: "max-sm:hidden", cell: managerOf },
  ];
  return <Table label={t(text.compared)} columns={columns} rows={sides} rowKey={({ id }) => id} />;
}
