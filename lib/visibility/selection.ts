import { sql, type RawBuilder, type SelectQueryBuilder } from "kysely";
import { readPage, type Page, type Paging } from "@/lib/core/paging";
import { valueIn, type Counted } from "@/lib/store/migrations/lists";
import type { Db } from "@/lib/store/store";
import type { Tables } from "@/lib/store/tables";
import { ALWAYS, both, casesOf, not, oneOf, unindexed, type Condition } from "./condition";

/** Rows that are at least one in this many are quicker to come across than to look up. */
const COMMON = 200;

type Total = { state: string; n: number; newest: number };
type Query = RawBuilder<unknown>;

/**
 * The rows of a counted table that meet a condition, found through its counts. A count or a page costs at most as much
 * as there are routes among them, however many rows each route has.
 */
export class Selection<Column extends string> {
  /** One for each state, or several that add up. */
  #totals: Total[] = [];
  #rowsInTable = 0;
  #oldest = 0;
  /** The first case of `parties` holds most of the table, so the rest is found among what that case leaves. */
  #isBroad = false;

  private constructor(
    private readonly counted: Counted<Column>,
    private readonly parties: Condition<string>,
    private readonly kind: Condition<Column>,
  ) {}

  /** Whether the counts have every column that a condition reads. */
  static supports({ levels }: Counted<string>, condition: Condition<string>): boolean {
    return covers(levels.at(-1)!, condition);
  }

  /** `kind` may read only columns that every level has. */
  static async of<Column extends string>(
    db: Db,
    counted: Counted<Column>,
    parties: Condition<string>,
    kind: Condition<NoInfer<Column>> = ALWAYS,
  ): Promise<Selection<Column>> {
    const selection = new Selection(counted, parties, kind);
    await selection.#count(db);
    return selection;
  }

  count(states?: readonly string[]): number {
    return sum(this.#totalsOf(states));
  }

  countEach<State extends string>(states: readonly State[]): Record<State, number> {
    return Object.fromEntries(states.map((state) => [state, this.count([state])])) as Record<State, number>;
  }

  /** A subquery for the rowids of them all. */
  rowids(): RawBuilder<number> {
    return sql`(select item.rowid from ${this.#rows(this.kind)})`;
  }

  /** One page of them, newest first. `query` reads the table, with its rowid as `seq`, and `also` narrows it further. */
  async page<Table extends keyof Tables, Row extends { seq: number }>(
    query: SelectQueryBuilder<Tables, Table, Row>,
    { limit, before = Infinity }: Paging,
    { states, also = sql`true` }: { states?: readonly string[]; also?: Query } = {},
  ): Promise<Page<Row>> {
    const totals = this.#totalsOf(states);
    if (totals.length === 0) return { items: [], next: null };
    const kind = both(oneOf(this.counted.state!, states), this.kind);
    const paging = { limit, before: Math.min(before, Math.max(...totals.map(({ newest }) => newest)) + 1) };
    const seq = sql.ref("seq");

    if (sum(totals) * COMMON >= this.#rowsInTable) {
      const floor = paging.before - (limit + 1) * COMMON;
      const nearby = query
        .where(seq, ">=", floor)
        .where(sql<boolean>`${unindexed(both(kind, this.parties))} and +(${also})`);
      const page = await readPage(nearby, paging);
      if (page.next !== null || floor <= this.#oldest) return page;
    }
    // Each group's rows are in order in the index, and SQLite leaves a group at its first row that is too old.
    const newest = sql`(
      select item.rowid from ${this.#rows(kind)} where item.rowid < ${paging.before} and +(${also})
      order by item.rowid desc limit ${limit + 1}
    )`;
    return readPage(query.where(seq, "in", newest), paging);
  }

  async #count(db: Db): Promise<void> {
    const { table, levels, state } = this.counted;
    const totalsIn = async (groups: Query): Promise<Total[]> => {
      const by = state ? sql.ref(state) : sql`''`;
      const query = sql<Total>`select ${by} as state, sum(n) as n, max(newest) as newest from (${groups}) group by 1`;
      return (await query.execute(db)).rows;
    };
    const whole = sql<{ rows: number; ofKind: number; oldest: number }>`
      select total(n) as rows, total(n) filter (where ${this.kind.toSql()}) as ofKind,
        (select min(rowid) from ${sql.table(table)}) as oldest
      from ${sql.table(levels[0]!.name)}`;
    const { rows, ofKind, oldest } = (await whole.execute(db)).rows[0]!;
    [this.#rowsInTable, this.#oldest] = [rows, oldest];

    const [first, ...others] = casesOf(this.parties);
    const level = levels.find((one) => covers(one, first!))!;
    this.#totals = await totalsIn(groupsIn(level, first!, this.kind));
    if (others.length === 0) return;
    this.#isBroad = level !== levels.at(-1) && sum(this.#totals) * 2 > ofKind;
    this.#totals.push(...(await totalsIn(union(this.#otherGroups(this.kind)))));
  }

  #totalsOf(states?: readonly string[]): Total[] {
    return this.#totals.filter(({ state }) => states?.includes(state) ?? true);
  }

  /** What to select from: the rows, as `item`. */
  #rows(kind: Condition<Column>): Query {
    const groups = union([this.#groups(casesOf(this.parties)[0]!, kind), ...this.#otherGroups(kind)]);
    const { table, levels } = this.counted;
    const { columns } = levels.at(-1)!;
    // The plus drops the column's type, which would rule out the index for a derived value.
    const key = columns.map((column) => `${valueIn(this.counted, column, "item.")} is +found.key_${column}`);
    // Renamed, so that a column's plain name is the row's. The offset keeps the query from being repeated for each case.
    const found = sql`select ${sql.raw(columns.map((column) => `${column} as key_${column}`).join())} from (${groups}) limit -1 offset 0`;
    return sql`(${found}) as found cross join ${sql.raw(`${table} as item indexed by ${table}_by_count on ${key.join(" and ")}`)}`;
  }

  /** The finest groups of every case but the first. */
  #otherGroups(kind: Condition<Column>): Query[] {
    const [first, ...others] = casesOf(this.parties);
    if (!this.#isBroad) return others.map((other) => this.#groups(other, kind));
    return [sql`select * from (${this.#groups(not(first!), kind)}) where ${unindexed(this.parties)}`];
  }

  /** The finest groups that meet a condition, by way of the level above if that can tell. */
  #groups(condition: Condition<string>, kind: Condition<Column>): Query {
    const [finest, above] = this.counted.levels.toReversed();
    if (!above || !covers(above, condition)) return groupsIn(finest!, condition, kind);
    const same = above.columns.map((column) => `fine.${column} is coarse.${column}`).join(" and ");
    return sql`select fine.* from (${groupsIn(above, condition, kind)}) as coarse
      cross join ${sql.table(finest!.name)} as fine on ${sql.raw(same)}`;
  }
}

type Level = Counted<string>["levels"][number];

function covers({ columns }: Level, condition: Condition<string>): boolean {
  return condition.columns.every((column) => columns.includes(column));
}

function groupsIn({ name }: Level, condition: Condition<string>, kind: Condition<string>): Query {
  return sql`select * from ${sql.table(name)} where ${condition.toSql()} and ${kind.toSql()}`;
}

function union(queries: Query[]): Query {
  return sql.join(queries, sql` union all `);
}

function sum(totals: Total[]): number {
  return totals.reduce((all, { n }) => all + n, 0);
}
