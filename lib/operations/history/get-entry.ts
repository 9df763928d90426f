import * as z from "zod";
import { rowId } from "@/lib/store/row-id";
import { operation, PEOPLE } from "../operation";
import { readEntry } from "./entries";
import { editSight } from "../visibility/edits";

export const getHistoryEntry = operation({
  summary: "One change, with all of its edits",
  roles: PEOPLE,
  input: z.strictObject({ id: rowId }),
  run: async ({ runtime: { db, home }, actor }, { id }) =>
    (await readEntry(db, editSight(actor, home.snapshot()), id)).entry,
});
