import { existsSync } from "node:fs";
import { join } from "node:path";
import { lazy } from "@/lib/common/collections";
import { FILES } from "@/lib/files/paths";
import { Home } from "@/lib/home/home";
import type { Sessions } from "@/lib/store/sessions";
import { Store, type Db } from "@/lib/store/store";

/** A process's hold on one home. The database opens on first use, so a command that only reads leaves no trace. */
export class Instance {
  readonly home: Home;
  /** Loaded on first use: better-auth takes longer to import than most commands take to run. */
  readonly sessions: () => Promise<Sessions>;
  /** The one-time secret of the first-admin link. It lives in memory only, where no agent can read it. */
  setupToken: string | undefined;
  /** Where the runs that this process starts are answered, once something listens there. */
  runSocket: string | undefined;
  #store: Store | undefined;

  constructor(
    readonly dir: string,
    /** Where browsers reach the dashboard, if that is through a proxy. */
    readonly publicUrl?: URL,
  ) {
    this.home = new Home(dir);
    this.sessions = lazy(async () => (await import("@/lib/store/sessions")).openSessions(this.db, publicUrl));
  }

  get store(): Store {
    return (this.#store ??= new Store(this.dir));
  }

  get db(): Db {
    return this.store.db;
  }

  /** For what only reads, since opening the database would create it. */
  hasDatabase(): boolean {
    return existsSync(join(this.dir, FILES.database));
  }

  close(): void {
    this.#store?.close();
  }
}
