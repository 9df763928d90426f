"use client";

import { useRouter, useSearchParams } from "next/navigation";
import { type FormEvent, type ReactNode, useState } from "react";
import { useViewer } from "@/components/api/viewer";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { useT } from "@/components/ui/language";
import { PageHeader } from "@/components/ui/page-header";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { UnsavedGuard } from "@/components/ui/unsaved-guard";
import type { Text } from "@/lib/common/text";
import { isNewAgentId, isReservedId, suggestId } from "@/lib/policy/ids";
import { type Directory, DIRECTORY_PATH, employeeHref, useDirectory } from "../directory";
import { IdInput } from "../id-input";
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
  const [step, setStep] = useState<"form" | "review" | "reuse" | "saved">("form");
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
        <Field label={t(text.id)} hint={t(text.idHint)} error={fault && t(fault)}>
          <IdInput value={id} onChange={setTypedId} />
        </Field>
      </ProfileFields>
      <div className="flex gap-2">
        {!viewer.readOnly && (
          <Button type="submit" variant="primary" pending={step === "saved"} disabledReason={fault && t(fault)}>
            {t(text.reviewAndAdd)}
          </Button>
        )}
        <ButtonLink href="/employees" variant="ghost">
          {t(text.cancel)}
        </ButtonLink>
      </div>
      <UnsavedGuard when={step !== "saved" && Boolean(profile.display_name || id)} />
      {(step === "review" || step === "reuse") && (
        <ReviewDialog
          key={step}
          title={t(text.add)}
          confirmLabel={t(text.add)}
          request={{ method: "POST", path: DIRECTORY_PATH, body: { id, ...profile, reuse_id: step === "reuse" } }}
          remedy={({ code }) =>
            code === "id_was_removed" && <Button onClick={() => setStep("reuse")}>{t(text.reuse)}</Button>
          }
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
        back={{ href: "/employees", label: t(text.employees) }}
        title={t(text.add)}
        description={t(text.addHint)}
      />
      <QueryBoundary query={useDirectory()}>{(directory) => <NewEmployeeForm directory={directory} />}</QueryBoundary>
    </>
  );
}
