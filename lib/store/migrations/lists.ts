/**
 * How the rows of a large table are counted. Each level is a table with a row for each combination of its columns'
 * values: how many rows have it (`n`), and a rowid that none of them is past (`newest`). Triggers keep them exact.
 */
export type Counted<Column extends string> = {
  table: string;
  /** The column that lists count by. */
  state?: Column;
  /** From the coarsest to the finest, which has every column that the visibility rule and the filters read. */
  levels: readonly { name: string; columns: readonly Column[] }[];
  /** What the finest level holds in a column, where that is not the row's own value. `row` is a prefix such as `new.`. */
  derived?: Partial<Record<Column, (row: string) => string>>;
};

export const COUNTED_WORK = {
  table: "work",
  state: "state",
  levels: [
    { name: "work_totals", columns: ["state", "source"] },
    { name: "work_per_target", columns: ["target", "state", "source"] },
    { name: "work_counts", columns: ["source_id", "target", "state", "source", "sender", "owner"] },
  ],
  // A schedule or a rule fires without end. Counting by plan and by task too would take a row for each.
  derived: { source_id: (row) => `iif(${row}source in ('schedule', 'autopilot'), ${row}source_id, null)` },
} as const satisfies Counted<string>;

export const COUNTED_TASKS = {
  table: "tasks",
  state: "status",
  levels: [
    { name: "task_totals", columns: ["status"] },
    { name: "tasks_per_assignee", columns: ["assigned_to", "status"] },
    { name: "task_counts", columns: ["assigned_to", "status", "created_by", "assigned_by", "owner"] },
  ],
} as const satisfies Counted<string>;

export const COUNTED_GRANTS = {
  table: "grants",
  levels: [{ name: "grant_counts", columns: ["delegator", "delegate"] }],
} as const satisfies Counted<string>;

export function valueIn<Column extends string>({ derived }: Counted<Column>, column: Column, row = ""): string {
  return derived?.[column]?.(row) ?? row + column;
}

function counting(counted: Counted<string>): string {
  const { table, levels } = counted;
  const finest = levels.at(-1)!;
  const values = (columns: readonly string[], row?: string): string[] =>
    columns.map((column) => valueIn(counted, column, row));
  const matching = (columns: readonly string[], row: string): string => `(${columns}) is (${values(columns, row)})`;

  const create = levels.toReversed().map(({ name, columns }) => {
    const rows =
      name === finest.name
        ? `select ${values(columns)}, count(*), max(rowid) from ${table} group by ${values(columns)}`
        : `select ${columns}, sum(n), max(newest) from ${finest.name} group by ${columns}`;
    return `create table ${name} (${columns.map((column) => `${column} text`)}, n integer not null, newest integer not null);
      insert into ${name} ${rows};
      create index ${name}_key on ${name} (${columns});`;
  });
  // An upsert would not do, since a unique index takes no two nulls to be equal.
  const add = levels.map(
    ({ name, columns }) => `
      update ${name} set n = n + 1, newest = max(newest, new.rowid) where ${matching(columns, "new.")};
      insert into ${name} select ${values(columns, "new.")}, 1, new.rowid where changes() = 0;`,
  );
  const take = levels.map(
    ({ name, columns }) => `
      delete from ${name} where n = 1 and ${matching(columns, "old.")};
      update ${name} set n = n - 1 where ${matching(columns, "old.")};`,
  );
  return `
    create index ${table}_by_count on ${table} (${values(finest.columns)});
    ${create.join("\n")}
    create trigger ${table}_count_insert after insert on ${table} begin ${add.join("")} end;
    create trigger ${table}_count_delete after delete on ${table} begin ${take.join("")} end;
    create trigger ${table}_count_update after update of ${finest.columns} on ${table} begin
      ${[...take, ...add].join("")}
    end;`;
}

export const lists = `
${counting(COUNTED_WORK)}
create index work_counts_by_target on work_counts (target, state, source);
create index work_counts_by_sender on work_counts (sender, state, source, target);
create index work_counts_by_owner on work_counts (owner) where owner is not null;

${counting(COUNTED_TASKS)}
create index task_counts_by_creator on task_counts (created_by, status, assigned_to);
create index task_counts_by_assigner on task_counts (assigned_by, assigned_to, created_by) where assigned_by is not null;
create index task_counts_by_owner on task_counts (owner) where owner is not null;
drop index tasks_in_hand;

${counting(COUNTED_GRANTS)}
create index grant_counts_by_delegate on grant_counts (delegate);
drop index grants_by_delegator;
drop index grants_by_delegate;
drop index grants_by_expiry;
create index grants_live on grants (expires, delegator, delegate) where revoked_at is null;
create index grants_live_by_delegator on grants (delegator, expires, delegate) where revoked_at is null;
create index grants_live_by_delegate on grants (delegate, expires, delegator) where revoked_at is null;

create index plans_by_state on plans (state);
create index schedules_by_sender on schedules (sender);
create index schedules_by_target on schedules (target);
create index schedules_by_owner on schedules (owner) where owner is not null;
create index requests_pending on requests (id) where status = 'pending';
create index requests_by_closing on requests (closed_at);
create index requests_by_requester_and_closing on requests (requester_id, closed_at);
`;
