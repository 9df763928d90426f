import { translator } from "@/lib/common/text";
import type { Instance } from "@/lib/core/instance";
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
  instance: Instance,
  work: () => Promise<Result>,
  { withNames = false } = {},
): Promise<Result> {
  // Files are written before the history, and even a lock would bring back a home that was moved away.
  instance.store.requireInPlace();
  return withHomeLocked(instance.dir, async () => {
    await recoverChange(instance);
    await seed(instance);
    await recordOutsideEdits(instance, { withNames });
    return work();
  });
}

/**
 * What a server does when it starts, and again and again after that. It returns the version that it caught up with;
 * given that back as `last`, it takes no lock unless something has happened since.
 */
export async function catchUp(instance: Instance, last?: string): Promise<string> {
  await instance.home.folders.sweepInBackground();
  const version = instance.home.version();
  if (version !== last || hasJournal(instance.dir))
    await withHomeCaughtUp(instance, async () => {}, { withNames: true });
  return version;
}

/** Imports the agents' own files, once. After the marker is there it never does, since agents can edit those files. */
async function seed(instance: Instance): Promise<void> {
  if (instance.home.wasSeeded()) return;
  if (instance.home.snapshot().orgFile.value?.text !== null) {
    writeText(instance.dir, FILES.seeded, "");
    return;
  }
  const context: Context = {
    instance,
    actor: { role: "admin", id: "", name: "Orgate" },
    via: "startup",
    t: translator("en"),
  };
  await writeChange(context, await prepare(context, (snapshot) => proposeRebuild(instance, snapshot, "mirrors")));
}
