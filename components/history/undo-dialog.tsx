"use client";

import type { ReactNode } from "react";
import { useApi } from "@/components/api/use-api";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Callout } from "@/components/ui/callout";
import { useT } from "@/components/ui/language";
import type { Text } from "@/lib/common/text";
import { ofType, type SettingEdit } from "@/lib/policy/edits";
import { readPolicy } from "@/lib/policy/rules";
import { text } from "./text";

/** Going back to these settings deserves the same warning as choosing them. */
function warningsFor({ key, before }: SettingEdit): Text[] {
  if (key === "policy" && readPolicy(before) === "open") return [text.reopens];
  if (key === "require_identity_token" && before === false) return [text.relaxesIdentity];
  return key === "a2a_trusted" && before === true ? [text.trustsA2a] : [];
}

export function UndoDialog({ id, onClose }: { id: number; onClose(): void }): ReactNode {
  const t = useT();
  const entry = useApi([], "getHistoryEntry", { id });
  const warnings = ofType(entry.data?.edits ?? [], "setting").flatMap(warningsFor);
  return (
    <ReviewDialog
      title={t(text.undoTitle(id))}
      description={t(text.undoHint)}
      request={{ operation: "undoChange", input: { id } }}
      confirmLabel={t(text.undo)}
      danger={warnings.length > 0}
      onClose={onClose}
    >
      {warnings.map((warning) => (
        <Callout key={warning.en} tone="danger">
          {t(warning)}
        </Callout>
      ))}
    </ReviewDialog>
  );
}
