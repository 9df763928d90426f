import * as z from "zod";
import { rowId } from "@/lib/store/row-id";
import { operation, PEOPLE } from "../operation";
import { readEntry } from "./entries";
import { editsVisibleTo } from "../visibility";

export const getHistoryEntry = operation({
  summary: "One change, with all of its edits",
  roles: PEOPLE,
  input: z.strictObject({ id: rowId }),
  run: async ({ runtime: { db, home }, actor }, { id }) =>
    (await readEntry(db, editsVisibleTo(actor, home.snapshot()), id)).entry,
});
