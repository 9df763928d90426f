import { sql, type RawBuilder, type SqlBool } from "kysely";

type Value = string | number | null;

/** A rule about rows, stated once: `holds` asks it of one row, and `toSql` asks it of a table. */
export type Condition<Column extends string> = {
  holds: (row: Readonly<Record<Column, Value>>) => boolean;
  toSql: () => RawBuilder<SqlBool>;
};

/** Ids that can be asked about one by one, which is cheap, or listed for a query. */
export type IdSet = { has(id: string): boolean; list(): readonly string[] };

export const ALWAYS: Condition<never> = { holds: () => true, toSql: () => sql`true` };
export const NEVER: Condition<never> = { holds: () => false, toSql: () => sql`false` };

export function is<Column extends string>(column: Column, value: Value): Condition<Column> {
  return { holds: (row) => row[column] === value, toSql: () => sql`${sql.ref(column)} is ${value}` };
}

export function isNot<Column extends string>(column: Column, value: Value): Condition<Column> {
  return { holds: (row) => row[column] !== value, toSql: () => sql`${sql.ref(column)} is not ${value}` };
}

export function among<Column extends string>(column: Column, ids: IdSet): Condition<Column> {
  return {
    holds: ({ [column]: id }) => typeof id === "string" && ids.has(id),
    toSql: () => sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(ids.list())}))`,
  };
}

export function either<A extends string, B extends string>(a: Condition<A>, b: Condition<B>): Condition<A | B> {
  return { holds: (row) => a.holds(row) || b.holds(row), toSql: () => sql`(${a.toSql()} or ${b.toSql()})` };
}

export function both<A extends string, B extends string>(a: Condition<A>, b: Condition<B>): Condition<A | B> {
  // The plus keeps SQLite from looking up every pair of two long lists in an index.
  return { holds: (row) => a.holds(row) && b.holds(row), toSql: () => sql`(${a.toSql()} and +(${b.toSql()}))` };
}
