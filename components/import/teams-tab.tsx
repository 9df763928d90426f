"use client";

import { useMutation } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { employeeHref } from "@/components/agents/directory";
import { api } from "@/components/api/client";
import { useApi } from "@/components/api/use-api";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout, ErrorCallout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RadioCards } from "@/components/ui/radio-cards";
import { Section } from "@/components/ui/section";
import type { OfferedTeam } from "@/lib/operations/import/offer-teams";
import { FileButton, holdFile } from "./file-button";
import { MemberDialog } from "./member-dialog";
import { TeamForm } from "./team-form";
import { text } from "./text";

export function TeamsTab(): ReactNode {
  const t = useT();
  const builtIn = useApi("org", "listTeams");
  const [chosen, setChosen] = useState<{ key: string; team: OfferedTeam }>();
  const [deployedDesk, setDeployedDesk] = useState("");
  const [adding, setAdding] = useState(false);
  const upload = useMutation({
    onMutate: () => setChosen(undefined),
    mutationFn: async (file: File) => api.readTeam({ file: await holdFile(file, t) }),
    onSuccess: (team) => setChosen({ key: "upload", team }),
  });

  const actions = (
    <>
      <Button icon={UserPlus} onClick={() => setAdding(true)}>
        {t(text.addMember)}
      </Button>
      <FileButton accept=".toml" pending={upload.isPending} onFile={upload.mutate}>
        {t(text.uploadTeam)}
      </FileButton>
    </>
  );
  return (
    <>
      <Section title={t(text.chooseTeam)} description={t(text.teamHint)} actions={actions}>
        <QueryBoundary query={builtIn}>
          {({ items }) => (
            <RadioCards
              label={t(text.teams)}
              className="sm:grid-cols-3"
              value={chosen?.key}
              onChange={(key) => {
                upload.reset();
                setChosen({ key, team: items.find(({ industry }) => industry === key)! });
              }}
              options={items.map(({ industry, label, workers }) => ({
                value: industry,
                label,
                description: t(text.members(workers.map(({ name, display_name }) => display_name || name))),
              }))}
            />
          )}
        </QueryBoundary>
        <ErrorCallout error={upload.error} />
      </Section>
      {chosen && (
        <TeamForm
          key={chosen.key}
          team={chosen.team}
          onDeployed={(desk) => {
            setChosen(undefined);
            setDeployedDesk(desk);
          }}
        />
      )}
      {deployedDesk && !chosen && !upload.isError && (
        <Callout
          tone="success"
          title={t(text.deployed)}
          action={<ButtonLink href={employeeHref(deployedDesk)}>{t(text.seeFrontDesk)}</ButtonLink>}
        />
      )}
      {adding && <MemberDialog initialDesk={deployedDesk} onClose={() => setAdding(false)} />}
    </>
  );
}
