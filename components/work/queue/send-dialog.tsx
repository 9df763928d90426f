"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { ActionDialog } from "@/components/ui/action-dialog";
import { common } from "@/components/ui/common-text";
import { textIn } from "@/components/ui/form-text";
import { useT } from "@/components/ui/language";
import { showRefusal } from "../why";
import { type Assignment, WorkFields } from "../work-fields";
import { text } from "./text";

export function SendDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const [assignment, setAssignment] = useState<Assignment>({ agent_id: "" });

  return (
    <ActionDialog
      size="md"
      title={t(text.send)}
      description={t(text.sendMeaning)}
      confirmLabel={t(text.send)}
      disabledReason={!assignment.agent_id && t(common.chooseEmployee)}
      send={(form) => api.assignWork({ ...assignment, prompt: textIn(form, "prompt") })}
      success={t(text.sent)}
      showError={showRefusal}
      onClose={onClose}
    >
      <WorkFields value={assignment} onChange={setAssignment} name="prompt" />
    </ActionDialog>
  );
}
