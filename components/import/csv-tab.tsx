"use client";

import { useMutation } from "@tanstack/react-query";
import { FileSpreadsheet } from "lucide-react";
import { type DragEvent, type ReactNode, useState } from "react";
import { type ChangeRequest, dryRun } from "@/components/change/request";
import { ReviewDialog } from "@/components/change/review-dialog";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { useT } from "@/components/ui/language";
import { ColumnGuide } from "./column-guide";
import { FileButton, holdFile } from "./file-button";
import { FileProblems } from "./file-problems";
import { ImportProgress } from "./import-progress";
import { text } from "./text";

export function CsvTab(): ReactNode {
  const t = useT();
  const [summary, setSummary] = useState<{ name: string; counts?: string }>();
  // A file with faults is answered on the page, where the list stays in view while the file is corrected.
  const check = useMutation({
    onMutate: () => setSummary(undefined),
    async mutationFn({ file, reuse_id }: { file: File; reuse_id?: true }): Promise<ChangeRequest> {
      const request: ChangeRequest = { operation: "importCsv", input: { file: await holdFile(file, t), reuse_id } };
      await dryRun(request);
      return request;
    },
  });
  const name = check.variables?.file.name ?? "";

  function drop(event: DragEvent): void {
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) check.mutate({ file });
  }

  return (
    <>
      <div onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <EmptyState
          icon={FileSpreadsheet}
          title={t(text.dropCsv)}
          description={t(text.csvHint)}
          action={
            <FileButton
              variant="primary"
              accept=".csv,.tsv,.txt"
              pending={check.isPending}
              onFile={(file) => check.mutate({ file })}
            >
              {t(text.chooseCsv)}
            </FileButton>
          }
        />
      </div>
      {summary && (
        <Callout
          tone="success"
          title={t(text.imported(summary.name))}
          action={<ButtonLink href="/employees">{t(text.seeEmployees)}</ButtonLink>}
        >
          {summary.counts}
        </Callout>
      )}
      {check.isError && (
        <FileProblems
          name={name}
          error={check.error}
          onReuse={() => check.mutate({ ...check.variables, reuse_id: true })}
        />
      )}
      <ColumnGuide />
      {check.data && (
        <ReviewDialog
          title={t(text.importFile(name))}
          confirmLabel={t(text.import)}
          request={check.data}
          onClose={check.reset}
          onSaved={({ notices }) =>
            setSummary({ name, counts: notices.find(({ code }) => code === "import_summary")?.message })
          }
        >
          <ImportProgress />
        </ReviewDialog>
      )}
    </>
  );
}
