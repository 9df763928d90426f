import { sql, type SelectQueryBuilder } from "kysely";
import * as z from "zod";
import { WORK_LIMITS } from "@/lib/policy/work";
import type { Tables } from "@/lib/store/tables";

export const paging = {
  limit: z.coerce.number().int().min(1).max(WORK_LIMITS.pageSize).default(50),
  before: z.coerce.number().int().optional().describe("The `next` of the page before"),
};
export type Paging = { limit: number; before?: number };

export type Page<Item> = {
  items: Item[];
  /** Pass it as `before` for the next page. */
  next: number | null;
};

/** One page of a query's rows, newest first. */
export async function readPage<Table extends keyof Tables, Row extends { seq: number }>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  { limit, before }: Paging,
): Promise<Page<Row>> {
  const seq = sql.ref("seq");
  const remaining = before === undefined ? query : query.where(seq, "<", before);
  // One more than fits, to know whether another page follows.
  const rows = await remaining
    .orderBy(seq, "desc")
    .limit(limit + 1)
    .execute();
  return { items: rows.slice(0, limit), next: rows.length > limit ? rows[limit - 1]!.seq : null };
}

/** How many of a query's rows have each of these values in a column. */
export async function countBy<Table extends keyof Tables, Row, Value extends string>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  column: "state" | "status",
  values: readonly Value[],
): Promise<Record<Value, number>> {
  const rows = await query
    .clearSelect()
    .select([sql.ref(column).as("value"), sql`count(*)`.as("count")])
    .groupBy(sql.ref(column))
    .$castTo<{ value: Value; count: number }>()
    .execute();
  const counted = values.map((value) => [value, rows.find((row) => row.value === value)?.count ?? 0]);
  return Object.fromEntries(counted);
}

/** One value or several, separated by commas. */
export function oneOrMore<const Value extends string>(
  values: readonly Value[],
): z.ZodOptional<z.ZodType<Value[], string>> {
  const split = z.string().transform((typed) => typed.split(",").map((value) => value.trim()));
  return split.pipe(z.array(z.enum(values as unknown as string[]))).optional() as never;
}
