import { sql, type RawBuilder, type SqlBool } from "kysely";

type Value = string | number | null;

/** A rule about rows, stated once: `holds` asks it of one row, and `toSql` asks it of a table. */
export type Condition<Column extends string> = {
  holds: (row: Readonly<Record<Column, Value>>) => boolean;
  toSql: () => RawBuilder<SqlBool>;
  columns: readonly Column[];
  /** The same rule as cases that no row meets two of, each of which one index can find. Absent if it is one case. */
  cases?: readonly Condition<Column>[];
};

/** Ids that can be asked about one by one, which is cheap, or listed for a query. */
export type IdSet = { has(id: string): boolean; list(): readonly string[] };

export const ALWAYS: Condition<never> = { holds: () => true, toSql: () => sql`true`, columns: [] };
export const NEVER: Condition<never> = { holds: () => false, toSql: () => sql`false`, columns: [] };

export function casesOf<Column extends string>(condition: Condition<Column>): readonly Condition<Column>[] {
  return condition.cases ?? [condition];
}

export function is<Column extends string>(column: Column, value: Value): Condition<Column> {
  return {
    holds: (row) => row[column] === value,
    toSql: () => (value === null ? sql`${sql.ref(column)} is null` : sql`${sql.ref(column)} = ${value}`),
    columns: [column],
  };
}

export function isNot<Column extends string>(column: Column, value: Value): Condition<Column> {
  return not(is(column, value));
}

export function among<Column extends string>(column: Column, ids: IdSet): Condition<Column> {
  return {
    holds: ({ [column]: id }) => typeof id === "string" && ids.has(id),
    toSql: () => sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(ids.list())}))`,
    columns: [column],
  };
}

/** A filter by a few values, which lets everything through if it was left out. */
export function oneOf<Column extends string>(column: Column, values: readonly string[] | undefined): Condition<Column> {
  if (!values) return ALWAYS;
  return {
    holds: (row) => values.includes(row[column] as string),
    toSql: () => sql`${sql.ref(column)} in (${sql.join([...new Set(values)])})`,
    columns: [column],
  };
}

export function not<Column extends string>({ holds, toSql, columns }: Condition<Column>): Condition<Column> {
  // A plain `not` would leave a comparison with null unknown.
  return { holds: (row) => !holds(row), toSql: () => sql`((${toSql()}) is not true)`, columns };
}

export function either<A extends string, B extends string>(a: Condition<A>, b: Condition<B>): Condition<A | B> {
  if (a === ALWAYS || b === NEVER) return a;
  if (b === ALWAYS || a === NEVER) return b;
  return {
    holds: (row) => a.holds(row) || b.holds(row),
    toSql: () => sql`(${a.toSql()} or ${b.toSql()})`,
    columns: [...a.columns, ...b.columns],
    cases: [...casesOf(a), ...casesOf(b).map((other) => both(other, not(a)))],
  };
}

/** Rows are looked up by `a` and then checked against `b`, so put the narrower first. */
export function both<A extends string, B extends string>(a: Condition<A>, b: Condition<B>): Condition<A | B> {
  if (a === NEVER || b === ALWAYS) return a;
  if (b === NEVER || a === ALWAYS) return b;
  return {
    holds: (row) => a.holds(row) && b.holds(row),
    toSql: () => sql`(${a.toSql()} and ${unindexed(b)})`,
    columns: [...a.columns, ...b.columns],
    cases: a.cases?.map((one) => both(one, b)),
  };
}

/** The condition as a check on rows that are found some other way. The plus keeps SQLite from using an index for it. */
export function unindexed(condition: Pick<Condition<string>, "toSql">): RawBuilder<SqlBool> {
  return sql`+(${condition.toSql()})`;
}
