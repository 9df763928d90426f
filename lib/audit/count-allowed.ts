import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FILES } from "@/lib/files/paths";
import { errorCode } from "@/lib/files/system-error";
import type { Db } from "@/lib/store/store";
import { dayOf, NewCounts, type Route } from "@/lib/store/traffic";

// What the decision API allows has no row. It is counted in memory and handed over in small files, so that the process
// that decides never waits for the database, and can still hand over its last counts as it exits.

const FOLDER = `${FILES.own}/counts`;
const HAND_OVER_MS = 1000;
/** Of one transaction, so that no other write waits long. */
export const MOST_COUNTS = 5000;

type Entry = [day: number, sender: string, target: string, times: number];

const unsent = new Map<string, NewCounts>();
let timer: NodeJS.Timeout | undefined;

process.once("exit", handOverCounts);

export function countAllowed(dir: string, route: Route): void {
  if (!unsent.has(dir)) unsent.set(dir, new NewCounts());
  unsent.get(dir)!.add(dayOf(Date.now()), route, "direct");
  timer ??= setTimeout(handOverCounts, HAND_OVER_MS).unref();
}

/** Counts that cannot be written now stay, and go with the next ones. */
function handOverCounts(): void {
  clearTimeout(timer);
  timer = undefined;
  for (const [dir, counts] of unsent) {
    const entries = counts.values().map(({ day, sender, target, direct }): Entry => [day, sender, target, direct]);
    const draft = join(dir, FOLDER, `${randomUUID()}.part`);
    try {
      if (!existsSync(join(dir, FOLDER))) mkdirSync(join(dir, FOLDER), 0o700);
      writeFileSync(draft, JSON.stringify(entries), { mode: 0o600 });
      renameSync(draft, draft.replace(/part$/, "json"));
      unsent.delete(dir);
    } catch (error) {
      if (!errorCode(error)) throw error;
      if (existsSync(draft)) rmSync(draft);
    }
  }
}

/** Moves what every process has handed over into the database. */
export async function collectCounts(dir: string, db: Db): Promise<void> {
  if (unsent.has(dir)) handOverCounts();
  const waiting = (): string[] =>
    (existsSync(join(dir, FOLDER)) ? readdirSync(join(dir, FOLDER)) : [])
      .filter((name) => name.endsWith(".json"))
      .map((name) => `${FOLDER}/${name}`);

  // Only those that are there now, or a busy server would keep this going for ever.
  for (const due = new Set(waiting()); due.size > 0;) {
    const collected = await db.transaction().execute(async (db) => {
      const counts = new NewCounts();
      const names: string[] = [];
      // A file's name is stored with its counts, and stays until the file is gone.
      await db
        .deleteFrom("traffic_sources")
        .where("name", "like", `${FOLDER}/%`)
        .where("name", "not in", waiting())
        .execute();
      for (const name of due) {
        if (counts.size >= MOST_COUNTS) break;
        names.push(name);
        const source = db.insertInto("traffic_sources").values({ name, progress: "" });
        const { numInsertedOrUpdatedRows: isNew } = await source
          .onConflict((same) => same.doNothing())
          .executeTakeFirst();
        for (const [day, sender, target, times] of isNew ? entriesIn(join(dir, name)) : [])
          counts.add(day, { sender, target }, "direct", times);
      }
      await counts.saveTo(db);
      return names;
    });
    for (const name of collected) {
      rmSync(join(dir, name), { force: true });
      due.delete(name);
    }
  }
}

/** None if another process has collected the file, or a power cut left it empty. */
function entriesIn(path: string): Entry[] {
  try {
    return JSON.parse(readFileSync(path, "utf8")) as Entry[];
  } catch (error) {
    if (error instanceof SyntaxError || errorCode(error) === "ENOENT") return [];
    throw error;
  }
}
