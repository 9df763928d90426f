import * as z from "zod";

const FORM = "Expected a whole number from 1 up";

/** The number of a history entry, a request or a guardrail. From a path it comes as text. */
export const rowId = z.coerce.number<number | string>(FORM).int(FORM).positive(FORM);
