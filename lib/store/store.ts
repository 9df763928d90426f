import { chmodSync, closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import {
  CompiledQuery,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  type DatabaseConnection,
  type SqliteDatabase,
} from "kysely";
import Database from "libsql";
import { defineRefusals, isRefusal, type Refusal } from "@/lib/common/refusal";
import { FILES } from "@/lib/home/paths";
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

/** Several processes write here, and a transaction that reads first and locks later would fail instead of waiting. */
class WaitingDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("begin immediate"));
  }

  // On a full disk SQLite has rolled back already, and its complaint about that would hide the real cause.
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch(() => {});
  }
}

const STATEMENTS_KEPT = 500;

/** Orgate's own database, created and migrated on opening. Inside a transaction, await nothing but queries. */
export class Store {
  readonly db: Db;
  readonly #sqlite: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  readonly #path: string;
  readonly #inode: number;
  #replaced = false;

  constructor(dir: string) {
    this.#path = join(dir, FILES.database);
    try {
      mkdirSync(join(dir, FILES.own), { recursive: true, mode: 0o700 });
      chmodSync(join(dir, FILES.own), 0o700);
      this.#sqlite = open(this.#path);
      this.#inode = statSync(this.#path).ino;
    } catch (error) {
      if (isRefusal(error)) throw error;
      throw databaseFault(error) ?? refusals.database_unavailable({ cause: (error as Error).message });
    }
    const database = { prepare: (sql) => this.statement(sql), close: () => this.close() } as SqliteDatabase;
    const dialect = new SqliteDialect({ database });
    dialect.createDriver = () => new WaitingDriver({ database });
    this.db = new Kysely<Tables>({ dialect });
  }

  /** A prepared statement, for the few paths that are too hot to build a query each time. */
  statement(sql: string): Database.Statement {
    if (this.#replaced || !sql.startsWith("select")) this.requireInPlace();
    if (this.#statements.size > STATEMENTS_KEPT) this.#statements.clear();
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#sqlite.prepare(sql));
    return this.#statements.get(sql)!;
  }

  /** Changes whenever this process or another one writes. */
  version(): string {
    this.requireInPlace();
    const row = this.statement("select data_version || '.' || total_changes() as version from pragma_data_version").get(
      [],
    );
    return (row as { version: string }).version;
  }

  /** After a restore the open file is no longer the home's, and whatever was written to it would be lost. */
  requireInPlace(): void {
    this.#replaced = statSync(this.#path, { throwIfNoEntry: false })?.ino !== this.#inode;
    if (this.#replaced) throw refusals.database_unavailable({ cause: "it was moved or replaced, so restart Orgate" });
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
}

function open(path: string): Database.Database {
  // Closing any descriptor of a database drops this process's locks on it, so only a new file is touched.
  if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
  const sqlite = new Database(path);
  sqlite.exec(
    "pragma busy_timeout = 5000; pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on",
  );
  const version = (): number =>
    (sqlite.prepare("pragma user_version").get([]) as { user_version: number }).user_version;
  if (version() > MIGRATIONS.length)
    throw refusals.database_unavailable({ cause: "a newer Orgate wrote it, so upgrade Orgate" });
  if (version() < MIGRATIONS.length) {
    const migrate = sqlite.transaction(() => {
      for (const migration of MIGRATIONS.slice(version())) sqlite.exec(migration);
      sqlite.exec(`pragma user_version = ${MIGRATIONS.length}`);
    });
    migrate.immediate();
  }
  return sqlite;
}
