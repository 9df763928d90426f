import * as z from "zod";
import { operation, PEOPLE } from "@/lib/core/operation";
import { rowId } from "@/lib/store/row-id";
import { editsVisibleTo } from "@/lib/visibility";
import { readEntry } from "./entries";

export const getHistoryEntry = operation({
  route: "GET /api/history/{id}",
  summary: "One change, with all of its edits",
  roles: PEOPLE,
  input: z.strictObject({ id: rowId }),
  run: async ({ instance: { db, home }, actor }, { id }) =>
    (await readEntry(db, editsVisibleTo(actor, home.snapshot()), id)).entry,
});
