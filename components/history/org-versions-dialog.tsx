"use client";

import { type ReactNode, useState } from "react";
import { usePages } from "@/components/api/use-pages";
import { ReviewDialog } from "@/components/change/review-dialog";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useT } from "@/components/ui/language";
import { MoreButton } from "@/components/ui/more-button";
import { QueryBoundary } from "@/components/ui/query-boundary";
import { RadioCards } from "@/components/ui/radio-cards";
import { Time } from "@/components/ui/time";
import type { OrgVersion } from "@/lib/operations/recovery/restore-org";
import { text } from "./text";

/** Picks an earlier org.toml, then reviews going back to it. */
export function OrgVersionsDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useT();
  const versions = usePages("store", "listOrgVersions", { limit: 20 });
  const [chosen, setChosen] = useState<string>();
  const [reviewing, setReviewing] = useState(false);

  if (reviewing) {
    return (
      <ReviewDialog
        title={t(text.restoreVersion(Number(chosen)))}
        description={t(text.restoreVersionHint)}
        request={{ operation: "restoreOrg", input: { version: Number(chosen) } }}
        onClose={onClose}
      />
    );
  }
  const optionOf = ({ id, replaced_at, agents }: OrgVersion) => ({
    value: String(id),
    label: t(text.version(id, agents)),
    description: (
      <>
        {t(text.inForceUntil)} <Time value={replaced_at} exact />
      </>
    ),
  });
  return (
    <ConfirmDialog
      title={t(text.earlierOrg)}
      description={t(text.earlierOrgHint)}
      confirmLabel={t(text.preview)}
      disabledReason={!chosen && t(text.chooseVersion)}
      onConfirm={() => setReviewing(true)}
      onClose={onClose}
    >
      <QueryBoundary query={versions}>
        {({ items }) =>
          items.length === 0 ? (
            <p className="text-muted">{t(text.noVersions)}</p>
          ) : (
            <>
              <RadioCards
                label={t(text.earlierOrg)}
                value={chosen}
                onChange={setChosen}
                options={items.map(optionOf)}
              />
              <MoreButton pages={versions} />
            </>
          )
        }
      </QueryBoundary>
    </ConfirmDialog>
  );
}
