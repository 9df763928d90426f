"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { CreateReview } from "@/components/change/create-review";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeInput } from "@/components/ui/code-input";
import { common } from "@/components/ui/common-text";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { text as kitText } from "@/components/ui/text";
import { UnsavedGuard } from "@/components/ui/unsaved-guard";
import type { Text } from "@/lib/common/text";
import { isNewAgentId, isReservedId, suggestId } from "@/lib/policy/ids";
import { type Directory, employeeHref, useDirectory } from "../directory";
import { text as agentText } from "../text";
import type { Profile } from "./profile";
import { ProfileFields } from "./profile-fields";
import { text } from "./text";

function idFault(id: string, { byId }: Directory): Text | undefined {
  if (isReservedId(id)) return text.idReserved;
  if (!isNewAgentId(id)) return text.idForm;
  return byId.has(id) ? text.idTaken : undefined;
}

function NewEmployeeForm({ directory }: { directory: Directory }): ReactNode {
  const t = useT();
  const router = useRouter();
  const viewer = useViewer();
  const given = useSearchParams();
  const [profile, setProfile] = useState<Profile>({
    display_name: "",
    reports_to: given.get("manager") ?? viewer.agent ?? "",
    department: given.get("department") ?? "",
  });
  // The id follows the name until someone types one.
  const [typedId, setTypedId] = useState<string>();
  const [step, setStep] = useState<"form" | "review" | "saved">("form");
  const id = typedId ?? suggestId(profile.display_name);
  const fault = id && step === "form" ? idFault(id, directory) : undefined;

  function review(event: FormEvent): void {
    event.preventDefault();
    setStep("review");
  }

  return (
    <form onSubmit={review} className="max-w-xl space-y-5">
      {!viewer.isAdmin && (
        <Callout tone="neutral">
          {t(text.adminsAdd)} {!viewer.readOnly && t(text.asRequest)}
        </Callout>
      )}
      <ProfileFields value={profile} onChange={setProfile}>
        <Field label={t(common.id)} hint={t(text.idHint)} error={fault && t(fault)}>
          <CodeInput required value={id} onChange={({ target }) => setTypedId(target.value)} />
        </Field>
      </ProfileFields>
      <div className="flex justify-end gap-2">
        <ButtonLink href="/employees">{t(kitText.cancel)}</ButtonLink>
        {!viewer.readOnly && (
          <Button type="submit" variant="primary" pending={step === "saved"} disabledReason={fault && t(fault)}>
            {t(text.reviewAndAdd)}
          </Button>
        )}
      </div>
      <UnsavedGuard when={step !== "saved" && Boolean(profile.display_name || id)} />
      {step === "review" && (
        <CreateReview
          title={t(text.add)}
          confirmLabel={t(text.add)}
          request={{ operation: "createAgent", input: { id, ...profile, reports_to: profile.reports_to ?? "" } }}
          onClose={() => setStep("form")}
          onSaved={() => {
            setStep("saved");
            router.replace(employeeHref(id));
          }}
        />
      )}
    </form>
  );
}

export function NewEmployeePage(): ReactNode {
  const t = useT();
  return (
    <>
      <PageHeader
        back={{ href: "/employees", label: t(agentText.employees) }}
        title={t(text.add)}
        description={t(text.addHint)}
      />
      <QueryBoundary query={useDirectory()}>{(directory) => <NewEmployeeForm directory={directory} />}</QueryBoundary>
    </>
  );
}
