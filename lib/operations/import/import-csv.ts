import { changeOperation } from "@/lib/changes/change-operation";
import { ADMINS, flag, noInput, operation } from "@/lib/core/operation";
import { fileBytes } from "./decode";
import { planCsv } from "./plan-csv";

type Progress = { done: number; total: number };

/** By the id of whoever is importing. The browser's own request is busy waiting, so it asks in another. */
const underWay = new Map<string, Progress>();

const change = changeOperation({
  route: "POST /api/org/import",
  summary: "Add and update agents from a CSV file, which is the request's body. Nobody is removed",
  roles: ADMINS,
  upload: true,
  input: { file: fileBytes, reuse_id: flag },
  plan: planCsv,
});

export const importCsv: typeof change = {
  ...change,
  async run(context, input) {
    const { id } = context.actor;
    let latest: Progress | undefined;
    const onProgress = (done: number, total: number): void => {
      underWay.set(id, (latest = { done, total }));
      context.onProgress?.(done, total);
    };
    try {
      return await change.run({ ...context, onProgress }, input);
    } finally {
      if (underWay.get(id) === latest) underWay.delete(id);
    }
  },
};

export const getImportProgress = operation({
  route: "GET /api/org/import/progress",
  summary: "How many of its files the asker's running import has written",
  roles: ADMINS,
  input: noInput,
  run: ({ actor }) => ({ progress: underWay.get(actor.id) ?? null }),
});
