import {
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
} from "kysely";
import type Database from "libsql";

/** A query that is ready to run. Each call runs it to its end, so that it holds no view of the database afterwards. */
export type Statement = {
  reader: boolean;
  onlyReads: boolean;
  get(values: readonly unknown[]): unknown;
  all(values: readonly unknown[]): unknown[];
  run(values: readonly unknown[]): Database.RunResult;
};

/** `end` undoes whatever was not committed, and lets the next write begin. */
export type OpenTransaction = { commit(): void; end(): void };

type Sqlite = {
  statement(sql: string): Statement;
  begin(): Promise<OpenTransaction>;
  write<Result>(work: () => Result): Promise<Result>;
  openTransaction(): Promise<void> | undefined;
  close(): void;
};

/** Kysely's own driver for SQLite has one queue for everything, in which a read would stand behind a waiting write. */
export function dialectOver(sqlite: Sqlite): Dialect {
  const driver: Driver = {
    init: async () => {},
    acquireConnection: async () => new Connection(sqlite),
    beginTransaction: async (connection: Connection) => void (connection.transaction = await sqlite.begin()),
    commitTransaction: async ({ transaction }: Connection) => transaction!.commit(),
    rollbackTransaction: async ({ transaction }: Connection) => transaction?.end(),
    releaseConnection: async ({ transaction }: Connection) => transaction?.end(),
    destroy: async () => sqlite.close(),
  };
  return {
    createDriver: () => driver,
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createAdapter: () => new SqliteAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

/** One query's or one transaction's use of the process's single connection. */
class Connection implements DatabaseConnection {
  transaction: OpenTransaction | undefined;

  constructor(private readonly sqlite: Sqlite) {}

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { sqlite } = this;
    const statement = sqlite.statement(sql);
    const run = (): QueryResult<Row> => {
      if (statement.reader) return { rows: statement.all(parameters) as Row[] };
      const { changes, lastInsertRowid } = statement.run(parameters);
      return { rows: [], numAffectedRows: BigInt(changes), insertId: BigInt(lastInsertRowid) };
    };
    if (this.transaction) return run();
    if (!statement.onlyReads) return sqlite.write(run);
    // It must not see what another's transaction may yet undo.
    while (sqlite.openTransaction()) await sqlite.openTransaction();
    return run();
  }

  streamQuery(): never {
    throw new TypeError("A query that is streamed and then dropped would hold its view of the database.");
  }
}
