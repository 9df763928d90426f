import { execFile } from "node:child_process";
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { resolvePath } from "@/lib/files/resolve-path";
import { FROZEN_IN_OWN_FOLDER, FROZEN_IN_USER_FOLDER } from "@/lib/home/zones";
import { RUNTIMES } from "@/lib/home/connect/runtimes";
import type { Confinement, Places } from "./run-view";
import { RUNTIME_FILES, withoutToolSandbox } from "./runtime-files";
import { shareSignIn } from "./sign-in";
import { ensureExists, exists, type Mount } from "./view";

const LOCK = "agent.toml.lock";
const ABANDONED_AFTER_MS = 24 * 3600_000;

/** Holds one run's HOME and temporary files. It is new for each run, so nothing that one leaves is loaded by the next. */
export class PrivateFolder {
  private readonly root: string;
  private readonly path: string;
  private syncSignIn = (): void => {};

  constructor(private readonly places: Places) {
    const root = join(places.layout.home, FILES.sandbox);
    mkdirSync(join(root, "runs"), { recursive: true, mode: 0o700 });
    this.root = realpathSync(root);
    this.removeAbandoned();
    this.path = mkdtempSync(join(this.root, "runs", `${places.layout.agent}-`));
  }

  /** Fills it, and returns where its parts go. */
  furnish({ agent, runtime, scope }: Confinement): Mount[] {
    const { user, layout } = this.places;
    const home = join(this.path, "home");
    const writable = (path: string, source: string): Mount => {
      mkdirSync(source, { recursive: true });
      return { path, source, access: "write" };
    };
    const write = (name: string, text: string): void => {
      mkdirSync(dirname(join(home, name)), { recursive: true });
      writeFileSync(join(home, name), text, { mode: 0o600 });
    };
    const mounts = [...["/tmp", "/var/tmp"].map((path) => writable(path, join(this.path, path))), writable(user, home)];
    write(".config/git/config", `[user]\n\tname = ${agent}\n\temail = ${agent}@orgate.invalid\n`);
    // Some of them hold the agent's token, and git could remove none of them.
    write(".config/git/ignore", [...FROZEN_IN_OWN_FOLDER.keys(), LOCK].map((name) => `/${name}\n`).join(""));
    mounts.push(this.standInForLock());
    if (!runtime) return mounts;

    const { userFolder, signIn, state, settings } = RUNTIME_FILES[runtime];
    const folder = `.${runtime}`;
    for (const [name, text] of Object.entries(settings(userFolder(), layout.ownFolder))) write(name, text);
    // A runtime reloads its settings as it runs, and these could switch its hook off.
    for (const name of FROZEN_IN_USER_FOLDER.get(folder) ?? []) {
      const source = join(home, folder, name);
      ensureExists(source);
      mounts.push({ path: join(user, folder, name), source, access: "read" });
    }
    const geminiSettings = join(layout.ownFolder, RUNTIMES.gemini.file);
    if (runtime === "gemini" && exists(geminiSettings) && resolvePath(geminiSettings).links.length === 0) {
      const source = join(this.path, "gemini.json");
      writeFileSync(source, withoutToolSandbox(layout.ownFolder), { mode: 0o600 });
      mounts.push({ path: geminiSettings, source, access: "read" });
    }
    // Earlier sessions hold what lies outside a scope, and a later one would load what this one left.
    for (const name of scope ? [] : state)
      mounts.push(writable(join(user, folder, name), join(this.root, "agents", agent, runtime, name)));
    this.syncSignIn = shareSignIn(join(userFolder(), signIn.file), join(home, folder, signIn.file), signIn.keys);
    this.syncSignIn();
    return mounts;
  }

  /** Shows that the run is alive, and passes on a refreshed sign-in. */
  refresh(): void {
    try {
      utimesSync(this.path, new Date(), new Date());
      this.syncSignIn();
    } catch {
      // A run can make its own copy unwritable, which must not stop the dispatcher. The next call tries again.
    }
  }

  remove(): Promise<void> {
    return removeTree(this.path);
  }

  /** Orgate takes this lock to pause or move the agent, so a run must be able neither to hold it nor to replace it. */
  private standInForLock(): Mount {
    const [path, source] = [join(this.places.layout.ownFolder, LOCK), join(this.path, LOCK)];
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) rmSync(path, { recursive: true });
    for (const file of [path, source]) ensureExists(file);
    return { path, source, access: "read" };
  }

  /** Those of a dispatcher that was killed. */
  private removeAbandoned(): void {
    for (const name of readdirSync(join(this.root, "runs"))) {
      const path = join(this.root, "runs", name);
      const touched = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - touched > ABANDONED_AFTER_MS) void removeTree(path);
    }
  }
}

/** Node's own `rm` stops at a read-only folder, such as Go's cache, and at a very deep one. What stays is tried again. */
function removeTree(path: string): Promise<void> {
  const script = 'rm -rf -- "$0" || { chmod -R u+rwX -- "$0"; rm -rf -- "$0"; }';
  return new Promise((resolve) => execFile("/bin/sh", ["-c", script, path], () => resolve()));
}
