import { chmodSync, closeSync, existsSync, mkdirSync, openSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely } from "kysely";
import Database from "libsql";
import { defineRefusals, isRefusal, type Refusal } from "@/lib/common/refusal";
import { FILES } from "@/lib/files/paths";
import { dialectOver, type OpenTransaction, type Statement } from "./dialect";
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

const WAIT_MS = 5000;
const MOST_STATEMENTS = 500;
const BINDABLE = new Set(["string", "number", "bigint", "undefined"]);
const ONLY_READS = /^\s*(select|pragma|explain|with(?!.*\b(into|update|delete)\s))\b/is;

/**
 * Orgate's own database, created and migrated on opening. Inside a transaction, await nothing but queries.
 *
 * libsql does not reset a prepared statement that fails as busy, and while one is unfinished the connection sees
 * nothing that others write. So every write first takes the lock through `exec`, which leaves nothing behind.
 * Its own wait for that lock would block the thread, so writes poll for it, in order, and reads go past them.
 */
export class Store {
  readonly db: Db;
  /** How long a write waits for another process before it fails as busy. */
  waitMs = WAIT_MS;
  readonly #sqlite: Database.Database;
  readonly #statements = new Map<string, Statement>();
  readonly #schemaVersion: Database.Statement;
  readonly #path: string;
  readonly #inode: number;
  #replaced = false;
  /** Settles when the last write in line has ended. Undefined while there is none. */
  #lastInLine: Promise<void> | undefined;
  /** Settles when the transaction that is open now has ended. */
  #open: Promise<void> | undefined;
  #lockedOutSince: number | undefined;
  #unfinishedRead: (() => unknown) | undefined;

  constructor(readonly dir: string) {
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
    const dialect = dialectOver({
      statement: (sql) => this.statement(sql),
      begin: () => this.#beginInTurn(),
      write: (work) => this.write(work),
      openTransaction: () => this.#open,
      close: () => this.close(),
    });
    this.db = new Kysely<Tables>({ dialect });
  }

  /** Runs prepared statements as one transaction, once the lock is free. If it is free now, that is before returning. */
  async write<Result>(work: () => Result): Promise<Result> {
    if (!this.#lastInLine && !this.#tryToBegin()) return this.#committing(work);
    const transaction = await this.#beginInTurn();
    try {
      const result = work();
      transaction.commit();
      return result;
    } finally {
      transaction.end();
    }
  }

  /**
   * A prepared statement, for the few paths that are too hot to build a query each time.
   * One that writes belongs in `write` or a transaction: by itself it does not wait for the lock.
   */
  statement(sql: string): Statement {
    if (this.#statements.size > MOST_STATEMENTS) this.#statements.clear();
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#prepare(sql));
    return this.#statements.get(sql)!;
  }

  /** How long the first write in line has waited for another process. */
  get lockedOutMs(): number {
    return this.#lockedOutSince === undefined ? 0 : performance.now() - this.#lockedOutSince;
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
      onlyReads,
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
      if (isBusy(error)) this.#unfinishedRead = query;
      throw error;
    }
  }

  #write<Result>(query: () => Result): Result {
    if (this.#inTransaction) return query();
    const busy = this.#tryToBegin();
    if (busy) throw busy;
    return this.#committing(query);
  }

  #committing<Result>(query: () => Result): Result {
    try {
      const result = query();
      this.#sqlite.exec("commit");
      return result;
    } finally {
      this.#rollBack();
    }
  }

  async #beginInTurn(): Promise<OpenTransaction> {
    const [deadline, ahead] = [performance.now() + this.waitMs, this.#lastInLine];
    let release!: () => void;
    const mine = (this.#lastInLine = new Promise((resolve) => (release = resolve)));
    const leave = (): void => {
      if (this.#lastInLine === mine) this.#lastInLine = undefined;
      if (this.#open === mine) this.#open = undefined;
      release();
    };
    try {
      if (ahead) await ahead;
      for (let busy = this.#tryToBegin(); busy; busy = this.#tryToBegin()) {
        this.#lockedOutSince ??= performance.now();
        if (performance.now() > deadline) throw busy;
        await sleep(1 + Math.random() * 4);
      }
    } catch (error) {
      leave();
      throw error;
    } finally {
      this.#lockedOutSince = undefined;
    }
    this.#open = mine;
    const end = (): void => {
      try {
        if (this.#open === mine) this.#rollBack();
      } finally {
        leave();
      }
    };
    return { commit: () => this.#sqlite.exec("commit"), end };
  }

  /**
   * Gives the error if another process has the lock. It is taken at the start, because a transaction that read first
   * and locked later would fail whenever another had written in between.
   */
  #tryToBegin(): Error | undefined {
    this.#requireSameFile();
    try {
      this.#sqlite.exec("pragma busy_timeout = 0; begin immediate");
      this.#requireKnownSchema();
      return undefined;
    } catch (error) {
      this.#rollBack();
      if (isBusy(error)) return error as Error;
      throw error;
    } finally {
      this.#sqlite.exec(`pragma busy_timeout = ${WAIT_MS}`);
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

export function isBusy(error: unknown): boolean {
  return (error as { code?: string }).code?.startsWith("SQLITE_BUSY") ?? false;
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
    `pragma busy_timeout = ${WAIT_MS}; pragma journal_mode = wal; pragma synchronous = normal; pragma foreign_keys = on`,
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
