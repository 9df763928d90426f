// A home with a year of use behind it. `npx tsx bench/year-old-home.ts [AGENTS]` makes one and prints where it is.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { statSync, utimesSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Database from "libsql";
import { FILES } from "@/lib/files/paths";
import { MIGRATIONS } from "@/lib/store/migrations";
import { Store } from "@/lib/store/store";
import { temporaryFolder, write, writeHome } from "@/tests/support/home";
import { Chance } from "./year-old-home/chance";
import { writeGrants } from "./year-old-home/grants";
import { writeHistory, writeLogs } from "./year-old-home/records";
import { ADD_MAKERS, writeTasks, writeWork } from "./year-old-home/work";

const COPIES = join(tmpdir(), "orgate-year-old-homes");
const UNUSED_FOR_MS = 60 * 60 * 1000;
/** The rows are written as this released version had them, and then upgraded as a user's would be. */
const WRITTEN_AS = 5;

/** The org and the policies of `yearOldHome`, with no past. The caller removes it. */
export function newHome(agents = 1000, dir = temporaryFolder()): string {
  writeHome(new Chance(agents).org, dir);
  write(dir, FILES.policies, "permit (principal, action, resource);\n");
  return dir;
}

/**
 * A balanced org with 1,000,000 work items, 1,000,000 tasks, 100,000 grants, 50,000 history entries, 5,000 schedules
 * and 1,000,000 audit rows, and no account or token. The last five agents are paused, and have work held for them.
 * `agent-0` to `agent-19` have nothing in hand, and no schedule is due before tomorrow. The caller removes it.
 */
export function yearOldHome(agents = 1000): string {
  const upgraded = stored([agents, MIGRATIONS], (dir) => {
    copy(beforeUpgrade(agents), dir);
    const store = new Store(dir);
    for (const statement of ADD_MAKERS) store.statement(statement).run([]);
    store.close();
  });
  return copy(upgraded, temporaryFolder());
}

/** The same home as Orgate 0.2.0 would have left it. The caller removes it. */
export function yearOldHomeToUpgrade(agents = 1000): string {
  return copy(beforeUpgrade(agents), temporaryFolder());
}

function beforeUpgrade(agents: number): string {
  return stored([agents], (dir) => {
    newHome(agents, dir);
    mkdirSync(join(dir, FILES.own), { recursive: true });
    const db = new Database(join(dir, FILES.database));
    db.exec("pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -500000; begin");
    db.exec(`${MIGRATIONS.slice(0, WRITTEN_AS).join("")} pragma user_version = ${WRITTEN_AS}`);
    const chance = new Chance(agents);
    const grants = writeGrants(db, chance);
    writeWork(db, chance, { grants, tasks: writeTasks(db, chance) });
    writeLogs(dir, chance, writeHistory(db, chance));
    db.exec("commit");
    db.close();
  });
}

function copy(from: string, to: string): string {
  cpSync(from, to, { recursive: true, preserveTimestamps: true });
  return to;
}

/** The folder that `fill` writes. It is written again when the key, the day or this code changes. */
function stored(key: unknown, fill: (dir: string) => void): string {
  const parts = join(import.meta.dirname, "year-old-home");
  const code = readdirSync(parts).map((name) => readFileSync(join(parts, name), "utf8"));
  const digest = createHash("sha256").update(JSON.stringify([key, new Date().toDateString(), code]));
  const dir = join(COPIES, digest.digest("hex").slice(0, 16));
  if (!existsSync(dir)) {
    mkdirSync(COPIES, { recursive: true });
    const draft = mkdtempSync(`${dir}-`);
    fill(draft);
    if (!existsSync(dir)) renameSync(draft, dir);
  }
  utimesSync(dir, new Date(), new Date());
  for (const other of readdirSync(COPIES).map((name) => join(COPIES, name)))
    if (statSync(other).mtimeMs < Date.now() - UNUSED_FOR_MS) rmSync(other, { recursive: true, force: true });
  return dir;
}

if (process.argv[1] === import.meta.filename) console.log(yearOldHome(Number(process.argv[2] ?? 1000)));
