import * as z from "zod";
import { storableText } from "@/lib/common/storable-text";
import { WORK_LIMITS } from "@/lib/policy/work";

const notBlank = z.refine<string>((typed) => typed.trim() !== "", "must not be empty");

/** Free text, kept exactly as it was sent. */
export const text = storableText.max(WORK_LIMITS.textCharacters);
export const prompt = text.check(notBlank);
export const title = storableText.trim().min(1).max(WORK_LIMITS.titleCharacters);
/** An empty or unknown one is for the decision to refuse. */
export const agentId = storableText.trim().max(256);
export const recordId = storableText.trim().min(1).max(256);
export const byId = z.strictObject({ id: recordId });
export const grantId = recordId.optional().describe("A grant of yours to that agent, which the work must run under");

export const paging = {
  limit: z.coerce.number().int().min(1).max(WORK_LIMITS.pageSize).default(50),
  before: z.coerce.number().int().optional().describe("The `next` of the page before"),
};

export type Page<Item> = { items: Item[]; /** Pass it as `before` for the next page. */ next: number | null };

/** `rows` are newest first, and one more than `limit` if there is another page. */
export function pageOf<Row extends { seq: number }, Item>(
  rows: Row[],
  limit: number,
  show: (row: Row) => Item,
): Page<Item> {
  return { items: rows.slice(0, limit).map(show), next: rows.length > limit ? rows[limit - 1]!.seq : null };
}

/** One value or several, separated by commas. */
export function oneOrMore<const Value extends string>(
  values: readonly Value[],
): z.ZodOptional<z.ZodType<Value[], string>> {
  const split = z.string().transform((typed) => typed.split(",").map((value) => value.trim()));
  return split.pipe(z.array(z.enum(values as unknown as string[]))).optional() as never;
}

export function countsOf<Key extends string>(
  keys: readonly Key[],
  rows: { key: Key; count: number }[],
): Record<Key, number> {
  const counted = keys.map((key) => [key, rows.find((row) => row.key === key)?.count ?? 0]);
  return Object.fromEntries(counted);
}
