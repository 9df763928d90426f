"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import { workText } from "../text";
import { FormError } from "../why";
import { WorkFields } from "../work-fields";
import { text } from "./text";

export function SendDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [agent, setAgent] = useState("");
  const send = useAction(
    (form: FormData) => api("POST", "/api/work", { agent_id: agent, prompt: form.get("prompt") }),
    () => {
      toast(t(text.sent));
      onClose();
    },
  );
  return (
    <ConfirmDialog
      size="md"
      title={t(text.send)}
      description={t(text.sendMeaning)}
      confirmLabel={t(text.send)}
      disabledReason={!agent && t(workText.chooseEmployee)}
      pending={send.isPending}
      onConfirm={send.mutate}
      onClose={onClose}
    >
      <WorkFields agent={agent} onAgentChange={setAgent} name="prompt" />
      <FormError error={send.error} />
    </ConfirmDialog>
  );
}
