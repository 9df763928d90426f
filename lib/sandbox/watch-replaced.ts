import { lstatSync, watch, type FSWatcher } from "node:fs";
import { basename, dirname } from "node:path";

/**
 * A mount rests on a file, not on its name. If a program outside renames a new file over it, as editors do, Linux
 * drops the mount and the run can reach the new file. This reports that, and returns a function that stops watching.
 */
export function watchReplaced(paths: readonly string[], onReplaced: (path: string) => void): () => void {
  const identities = new Map(paths.map((path) => [path, identityOf(path)]));
  const check = (path: string): void => {
    if (identityOf(path) !== identities.get(path)) onReplaced(path);
  };
  const watchers: FSWatcher[] = [];
  const stop = (): void => watchers.forEach((watcher) => watcher.close());
  try {
    for (const folder of new Set(paths.map((path) => dirname(path)))) {
      const inside = paths.filter((path) => dirname(path) === folder);
      const watcher = watch(folder, { persistent: false }, (_, name) =>
        inside.filter((path) => !name || basename(path) === name).forEach(check),
      );
      watchers.push(watcher.on("error", () => onReplaced(folder)));
    }
  } catch (error) {
    stop();
    throw error;
  }
  return stop;
}

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = lstatSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}
