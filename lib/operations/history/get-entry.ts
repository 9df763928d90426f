import * as z from "zod";
import { operation, PEOPLE } from "../operation";
import { entryId, readEntry } from "./entries";
import { editSight } from "./visible-edits";

export const getHistoryEntry = operation({
  summary: "One change, with all of its edits",
  roles: PEOPLE,
  input: z.strictObject({ id: entryId }),
  run: async ({ runtime: { db, home }, actor }, { id }) =>
    (await readEntry(db, editSight(actor, home.snapshot()), id)).entry,
});
