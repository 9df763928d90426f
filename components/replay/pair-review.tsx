"use client";

import { type ReactNode, useState } from "react";
import { useApi } from "@/components/api/use-api";
import { useViewer } from "@/components/api/viewer";
import { PairValue } from "@/components/change/edit-values";
import { ReviewDialog } from "@/components/change/review-dialog";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorCallout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/checkbox";
import { common } from "@/components/ui/common-text";
import { useT } from "@/components/ui/language";
import { Section } from "@/components/ui/section";
import type { Column } from "@/components/ui/table";
import { VirtualTable } from "@/components/ui/virtual-table";
import type { Text } from "@/lib/common/text";
import type { ReviewedPair } from "@/lib/operations/delegation/review-pairs";
import type { Pair } from "@/lib/policy/rules";
import { doubtText, text } from "./text";

const keyOf = ({ pair }: ReviewedPair): string => JSON.stringify(pair);

function whyListed(item: ReviewedPair): Text {
  if (item.verdict === "redundant") return item.reason === "same_department" ? text.sameDepartment : text.sameLine;
  return item.verdict === "unclear" ? doubtText[item.doubt] : text.unused;
}

/** Shown under the pairs on the delegation page, when there is something to review. */
export function PairReview(): ReactNode {
  const t = useT();
  const { isAdmin } = useViewer();
  const review = useApi(["org", "audit"], "reviewPairs");
  const [choices, setChoices] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [removing, setRemoving] = useState<Pair[]>();
  const items = review.data?.items ?? [];
  const isSelected = (item: ReviewedPair): boolean => choices.get(keyOf(item)) ?? item.verdict !== "unclear";
  const selected = items.filter(isSelected).map(({ pair }) => pair);

  const choice: Column<ReviewedPair> = {
    key: "choice",
    header: t(common.remove),
    hideHeader: true,
    className: "w-8 pr-0!",
    cell: (item) => (
      <Checkbox
        hideLabel
        label={t(text.select(...item.pair))}
        checked={isSelected(item)}
        onChange={({ target }) => setChoices(new Map(choices).set(keyOf(item), target.checked))}
      />
    ),
  };
  const verdict: Column<ReviewedPair> = {
    key: "pair",
    header: t(text.pair),
    cell: (item) => (
      <div className="space-y-1 py-1">
        <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <PairValue entry={item.pair} />
        </div>
        <p className="text-xs text-muted">
          <Badge tone={item.verdict === "unclear" ? "neutral" : "warning"}>{t(text.verdicts[item.verdict])}</Badge>{" "}
          {t(whyListed(item))}
        </p>
      </div>
    ),
  };
  const remove = isAdmin && (
    <Button disabledReason={selected.length === 0 && t(text.noneSelected)} onClick={() => setRemoving(selected)}>
      {t(text.remove(selected.length))}
    </Button>
  );
  return (
    <>
      <ErrorCallout error={review.error} />
      {items.length > 0 && (
        <Section title={t(text.review)} description={t(text.reviewHint)} actions={remove}>
          <VirtualTable
            label={t(text.review)}
            columns={isAdmin ? [choice, verdict] : [verdict]}
            rows={items}
            rowKey={keyOf}
            className="max-h-96"
          />
        </Section>
      )}
      {removing && (
        <ReviewDialog
          title={t(text.remove(removing.length))}
          request={{ operation: "changePairs", input: { remove: removing } }}
          confirmLabel={t(common.remove)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </>
  );
}
