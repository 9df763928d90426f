import { translator } from "@/lib/common/text";
import type { Runtime } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import { FILES } from "@/lib/files/paths";
import { writeText } from "@/lib/files/write-text";
import { prepare } from "./prepare";
import { proposeRebuild } from "./rebuild-org";
import { recordOutsideEdits } from "./record";
import { hasJournal } from "./steps/journal";
import { withHomeLocked } from "./steps/run";
import { recoverChange, writeChange } from "./write";

/**
 * Takes the home's locks and catches up with whatever happened while they were not held (an interrupted change,
 * a first start, edits by others), then runs `work`.
 */
export async function withHomeCaughtUp<Result>(
  runtime: Runtime,
  work: () => Promise<Result>,
  { withNames = false } = {},
): Promise<Result> {
  // Files are written before the history, and even a lock would bring back a home that was moved away.
  runtime.store.requireInPlace();
  return withHomeLocked(runtime.dir, async () => {
    await recoverChange(runtime);
    await seed(runtime);
    await recordOutsideEdits(runtime, { withNames });
    return work();
  });
}

/**
 * What a server does when it starts, and again and again after that. It returns the version that it caught up with;
 * given that back as `last`, it takes no lock unless something has happened since.
 */
export async function catchUp(runtime: Runtime, last?: string): Promise<string> {
  await runtime.home.folders.sweepInBackground();
  const version = runtime.home.version();
  if (version !== last || hasJournal(runtime.dir)) await withHomeCaughtUp(runtime, async () => {}, { withNames: true });
  return version;
}

/** Imports the agents' own files, once. After the marker is there it never does, since agents can edit those files. */
async function seed(runtime: Runtime): Promise<void> {
  if (runtime.home.wasSeeded()) return;
  if (runtime.home.snapshot().orgFile.value?.text !== null) {
    writeText(runtime.dir, FILES.seeded, "");
    return;
  }
  const context: Context = {
    runtime,
    actor: { role: "admin", id: "", name: "Orgate" },
    via: "startup",
    t: translator("en"),
  };
  await writeChange(context, await prepare(context, (snapshot) => proposeRebuild(runtime, snapshot, "mirrors")));
}
