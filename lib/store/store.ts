import { chmodSync, closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { Kysely, SqliteDialect, SqliteDriver, type SqliteDatabase } from "kysely";
import Database from "libsql";
import { defineRefusals, isRefusal, type Refusal } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";
import { MIGRATIONS } from "./migrations";
import type { Tables } from "./tables";

export type Db = Kysely<Tables>;

const refusals = defineRefusals({
  database_unavailable: ({ cause }: { cause: string; damaged?: true }) => ({
    status: 503,
    en: `${FILES.database} cannot be used: ${cause}.`,
    zh: `無法使用 ${FILES.database}：${cause}。`,
  }),
});

const DAMAGE = /^SQLITE_(CORRUPT|NOTADB)/;
const ENVIRONMENT_FAULTS = /^SQLITE_(BUSY|CANTOPEN|FULL|IOERR|READONLY)/;

/** The refusal for an error that means a damaged, full, busy or read-only database, and not a bug. */
export function databaseFault(error: unknown): Refusal | undefined {
  const { code = "", message } = (error ?? {}) as { code?: string; message: string };
  if (DAMAGE.test(code)) return refusals.database_unavailable({ cause: message, damaged: true });
  return ENVIRONMENT_FAULTS.test(code) ? refusals.database_unavailable({ cause: message }) : undefined;
}

/** A query that is ready to run. Each call runs it to its end, so that it holds no view of the database afterwards. */
export type Statement = {
  reader: boolean;
  get(values: readonly unknown[]): unknown;
  all(values: readonly unknown[]): unknown[];
  run(values: readonly unknown[]): Database.RunResult;
};

const MOST_STATEMENTS = 500;
const BINDABLE = new Set(["string", "number", "bigint", "undefined"]);
const ONLY_READS = /^\s*(select|pragma|explain|with(?!.*\b(into|update|delete)\s))\b/is;

/**
 * Orgate's own database, created and migrated on opening. Inside a transaction, await nothing but queries.
 *
 * libsql does not reset a prepared statement that fails as busy, and while one is unfinished the connection sees
 * nothing that others write. So every write first takes the lock through `exec`, which leaves nothing behind.
 */
export class Store {
  readonly db: Db;
  readonly #sqlite: Database.Database;
  readonly #statements = new Map<string, Statement>();
  readonly #schemaVersion: Database.Statement;
  readonly #path: string;
  readonly #inode: number;
  #replaced = false;
  #unfinishedRead: (() => unknown) | undefined;

  constructor(dir: string) {
    this.#path = join(dir, FILES.database);
    try {
      mkdirSync(join(dir, FILES.own), { recursive: true, mode: 0o700 });
      chmodSync(join(dir, FILES.own), 0o700);
      this.#sqlite = open(this.#path);
      this.#inode = statSync(this.#path).ino;
      this.#schemaVersion = this.#sqlite.prepare("pragma user_version");
    } catch (error) {
      if (isRefusal(error)) throw error;
      throw databaseFault(error) ?? refusals.database_unavailable({ cause: (error as Error).message });
    }
    // With no `iterate`: a query that is streamed and then dropped would hold its view too.
    const database = { prepare: (sql): object => this.statement(sql), close: () => this.close() } as SqliteDatabase;
    const dialect = new SqliteDialect({ database });
    dialect.createDriver = () =>
      Object.assign(new SqliteDriver({ database }), {
        beginTransaction: async () => this.#begin(),
        commitTransaction: async () => this.#sqlite.exec("commit"),
        rollbackTransaction: async () => this.#rollBack(),
      });
    this.db = new Kysely<Tables>({ dialect });
  }

  /** A prepared statement, for the few paths that are too hot to build a query each time. */
  statement(sql: string): Statement {
    if (this.#statements.size > MOST_STATEMENTS) this.#statements.clear();
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#prepare(sql));
    return this.#statements.get(sql)!;
  }

  /** Changes whenever this process or another one writes. */
  version(): string {
    this.#requireSameFile();
    const row = this.statement("select data_version || '.' || total_changes() as version from pragma_data_version").get(
      [],
    );
    return (row as { version: string }).version;
  }

  /** Refuses once the file has been replaced, or upgraded by a newer Orgate. */
  requireInPlace(): void {
    this.#requireSameFile();
    this.#requireKnownSchema();
  }

  /** Leaves everything in the one file, unless another process is using it. libsql would leave it in the write-ahead log. */
  close(): void {
    if (!this.#sqlite.open) return;
    try {
      this.#sqlite.exec("pragma busy_timeout = 0; pragma wal_checkpoint(truncate)");
    } catch (error) {
      // On a full or read-only disk the log stays, and the next start reads it.
      if (!databaseFault(error)) throw error;
    }
    this.#sqlite.close();
  }

  #prepare(sql: string): Statement {
    // A newer schema may lack what the query names, and that is not the cause to report.
    this.#requireKnownSchema();
    const prepared = this.#sqlite.prepare(sql);
    const [reader, onlyReads] = [prepared.reader, ONLY_READS.test(sql)];
    const guarded =
      <Result>(run: (values: readonly unknown[]) => Result) =>
      (values: readonly unknown[]): Result => {
        values.forEach(requireBindable);
        return onlyReads ? this.#read(() => run(values)) : this.#write(() => run(values));
      };
    return {
      reader,
      get: guarded((values) => prepared.get(values)),
      all: guarded((values) => prepared.all(values)),
      run: guarded((values) => {
        if (reader) throw new TypeError("libsql would leave this query's rows unread. Use get or all.");
        return prepared.run(values);
      }),
    };
  }

  #read<Result>(query: () => Result): Result {
    if (this.#replaced) this.#requireSameFile();
    this.#requireKnownSchema();
    return this.#finishing(query);
  }

  /** A read can be busy too, while another process recovers the log. Only running it again resets it. */
  #finishing<Result>(query: () => Result): Result {
    try {
      return query();
    } catch (error) {
      if ((error as { code?: string }).code?.startsWith("SQLITE_BUSY")) this.#unfinishedRead = query;
      throw error;
    }
  }

  #write<Result>(query: () => Result): Result {
    if (this.#inTransaction) return query();
    this.#begin();
    try {
      const result = query();
      this.#sqlite.exec("commit");
      return result;
    } finally {
      this.#rollBack();
    }
  }

  /** Several processes write here, and a transaction that read first and locked later would fail instead of waiting. */
  #begin(): void {
    this.#requireSameFile();
    this.#sqlite.exec("begin immediate");
    try {
      this.#requireKnownSchema();
    } catch (error) {
      this.#rollBack();
      throw error;
    }
  }

  /** On a full disk SQLite has rolled back already, and its complaint about that would hide the real cause. */
  #rollBack(): void {
    if (this.#inTransaction) this.#sqlite.exec("rollback");
  }

  /** Asking libsql about a closed connection ends the process. */
  get #inTransaction(): boolean {
    return this.#sqlite.open && this.#sqlite.inTransaction;
  }

  /** After a restore the open file is no longer the home's, and whatever was written to it would be lost. */
  #requireSameFile(): void {
    this.#replaced = statSync(this.#path, { throwIfNoEntry: false })?.ino !== this.#inode;
    if (this.#replaced) throw refusals.database_unavailable({ cause: "it was moved or replaced, so restart Orgate" });
  }

  /** For reads too: a newer Orgate may end a token or a grant in a way that this one would not see. */
  #requireKnownSchema(): void {
    const unfinished = this.#unfinishedRead;
    this.#unfinishedRead = undefined;
    if (unfinished) this.#finishing(unfinished);
    this.#finishing(() => supportedVersion(this.#schemaVersion));
  }
}

/** libsql ends the process over a value of any other type. */
function requireBindable(value: unknown): void {
  const type = typeof value;
  if (BINDABLE.has(type) || value === null || Buffer.isBuffer(value)) return;
  throw new TypeError(`The database cannot store a value of type ${type}.`);
}

function supportedVersion(pragma: Database.Statement): number {
  const { user_version } = pragma.get([]) as { user_version: number };
  if (user_version > MIGRATIONS.length)
    throw refusals.database_unavailable({ cause: "a newer Orgate wrote it, so upgrade Orgate" });
  return user_version;
}

function open(path: string): Database.Database {
  // Closing any descriptor of a database drops this process's locks on it, so only a new file is touched.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  const sqlite = new Database(path);
  sqlite.exec(
    "pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on",
  );
  const version = (): number => supportedVersion(sqlite.prepare("pragma user_version"));
  if (version() < MIGRATIONS.length) {
    const migrate = sqlite.transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) sqlite.exec(migration);
      sqlite.exec(`pragma user_version = ${MIGRATIONS.length}`);
    });
    migrate.immediate();
  }
  return sqlite;
}
