"use client";

import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { type Directory, useDirectory } from "@/components/agents/directory";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { policyText } from "@/components/delegation/policy-text";
import { VanishedNotice } from "@/components/doctor/vanished-notice";
import { RestoreNotice } from "@/components/history/restore-notice";
import { ButtonLink } from "@/components/ui/button";
import { ErrorCallout } from "@/components/ui/callout";
import { EmptyLine } from "@/components/ui/empty-line";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { Link } from "@/components/ui/link";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { Section } from "@/components/ui/section";
import { number } from "@/lib/common/number";
import type { Delegation } from "@/lib/operations/delegation/get-delegation";
import { DenialChart } from "./denial-chart";
import { Findings, MostDenied, RecentChanges } from "./lists";
import { text } from "./text";
import { Tile } from "./tile";

const FINDINGS_SHOWN = 3;
const DENIALS_IN_AUDIT = "/audit?kind=denial";

export function OverviewPage(): ReactNode {
  const t = useT();
  const seesAll = useViewer().role !== "manager";
  const { data: directory, error } = useDirectory();
  const isEmpty = directory?.agents.length === 0 && !directory.problem;
  const begin = (
    <ButtonLink href="/employees" variant="primary">
      {t(text.begin)}
    </ButtonLink>
  );
  return (
    <>
      <PageHeader title={t(text.title)} description={t(seesAll ? text.description : text.ownTeam)} />
      <ErrorCallout error={error} />
      <RestoreNotice />
      <VanishedNotice />
      {isEmpty ? (
        <EmptyState icon={Users} title={t(text.empty)} description={t(text.emptyHint)} action={begin} />
      ) : (
        <Figures directory={directory} seesAll={seesAll} />
      )}
    </>
  );
}

/** Each part loads by itself, so that a slow one holds up no other. */
function Figures({ directory, seesAll }: { directory?: Directory; seesAll: boolean }): ReactNode {
  const t = useT();
  const denials = useApi(seesAll ? "audit" : ["audit", "org"], "getDenials");
  const doctor = useApi("org", "runDoctor", { per_code: 1 }, { enabled: seesAll });
  const totals = doctor.data?.totals;
  const open = doctor.data?.findings.filter(({ severity }) => severity !== "info") ?? [];
  const refused = denials.data?.most_refused ?? [];
  return (
    <>
      <div className={`grid grid-cols-2 gap-3 ${seesAll ? "lg:grid-cols-4" : ""}`}>
        {seesAll && <PolicyTile />}
        <Tile
          href="/employees"
          label={t(text.employees)}
          value={directory && number(directory.agents.length)}
          hint={directory && t(text.departments(directory.departments.size))}
        />
        {seesAll && (
          <Tile
            href="/doctor"
            label={t(text.findings)}
            value={totals && number(totals.error + totals.warning)}
            hint={totals && t(open.length > 0 ? text.severities(totals.error, totals.warning) : text.healthy)}
            alarming={Boolean(totals?.error)}
          />
        )}
        <Tile
          href={seesAll ? DENIALS_IN_AUDIT : "/explain"}
          label={t(text.denied)}
          value={denials.data && number(denials.data.denied)}
          hint={denials.data && t(text.besideAllowed(denials.data.allowed))}
        />
      </div>
      <ErrorCallout error={doctor.error} />
      {open.length > 0 && <Findings findings={open.slice(0, FINDINGS_SHOWN)} />}
      <Section
        title={t(text.denials)}
        actions={
          seesAll && (
            <Link className="link" href={DENIALS_IN_AUDIT}>
              {t(text.openAudit)}
            </Link>
          )
        }
      >
        <QueryBoundary query={denials}>
          {({ denied, days }) =>
            denied > 0 ? <DenialChart days={days} /> : <EmptyLine>{t(text.noDenials)}</EmptyLine>
          }
        </QueryBoundary>
      </Section>
      <div className={`grid grid-cols-1 gap-6 ${refused.length > 0 ? "lg:grid-cols-2" : ""}`}>
        {refused.length > 0 && <MostDenied pairs={refused} />}
        <RecentChanges />
      </div>
    </>
  );
}

function PolicyTile(): ReactNode {
  const t = useT();
  const { data } = useApi("org", "getDelegation");
  const hintFor = ({ policy, allow, allow_one_way }: Delegation): ReactNode => {
    if (policy === null || policy === "none") return t(text.noPolicyHint);
    return t(policy === "open" ? text.noChecks : text.pairs(allow.length + allow_one_way.length));
  };
  return (
    <Tile
      href="/delegation"
      label={t(text.policy)}
      value={data && t(data.policy ? policyText[data.policy].name : text.noPolicy)}
      hint={data && hintFor(data)}
      alarming={data?.policy === null || data?.policy === "open"}
    />
  );
}
