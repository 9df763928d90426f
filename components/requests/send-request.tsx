"use client";

import { Send } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, type ApiError } from "@/components/api/client";
import { useAction } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import type { ChangeRequest } from "@/components/change/request";
import { Button } from "@/components/ui/button";
import { ErrorCallout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useT } from "@/components/ui/language";
import { toast } from "@/components/ui/toast";
import { LIMITS } from "@/lib/common/limits";
import type { AskedChange } from "@/lib/operations/requests/requestable";
import { text } from "./text";

/** The changes whose refusal a manager can turn into a request. */
const REQUESTABLE = ["createAgent", "updateAgents", "updateAgent", "removeAgent", "renameDepartment"] as const;

interface SendRequestProps {
  request: ChangeRequest;
  error: ApiError;
  onSent(): void;
}

/** Shown under a refusal in the review dialog, inside its form. `onSent` closes the dialog. */
export function SendRequest({ request, error, onSent }: SendRequestProps): ReactNode {
  const t = useT();
  const { role } = useViewer();
  const [note, setNote] = useState("");
  const router = useRouter();
  const operation = REQUESTABLE.find((name) => name === request.operation);
  const send = useAction(
    (asked: AskedChange["operation"]) => api.sendRequest({ operation: asked, input: request.input, note }),
    () => {
      toast(t(text.sent));
      onSent();
      // The draft behind the dialog is now the request, so its form is left without asking about unsaved edits.
      router.push("/requests");
    },
  );
  if (role !== "manager" || error.code !== "beyond_reach" || !operation) return null;
  return (
    <Card className="space-y-3 p-4">
      <p className="font-semibold">{t(text.offer)}</p>
      <Field label={t(text.why)}>
        <Textarea
          rows={2}
          value={note}
          maxLength={LIMITS.noteCharacters}
          onChange={({ target }) => setNote(target.value)}
        />
      </Field>
      <ErrorCallout error={send.error} />
      <Button variant="primary" icon={Send} pending={send.isPending} onClick={() => send.mutate(operation)}>
        {t(text.send)}
      </Button>
    </Card>
  );
}
