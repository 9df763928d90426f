import { delimiter } from "node:path";
import { launcher } from "./launcher";
import { PrivateFolder } from "./private-folder";
import { sandboxRefusals } from "./refusals";
import { placesFor, viewFor, type Confinement } from "./run-view";
import { sandboxStatus } from "./status";
import { searchPath } from "./system";
import { watchReplaced } from "./watch-replaced";

export type Confined = {
  /** Spawn it once, with the variables of `environmentFor`. SIGTERM reaches the command through its process group. */
  command: string[];
  /** Aborts, with a Refusal, when the sandbox no longer holds. The caller must then send SIGKILL at once. */
  broken: AbortSignal;
  /** Call it when the process has ended, or did not start. It never fails. */
  cleanUp(): Promise<void>;
};

const REFRESH_MS = 1000;

/** Prepares a sandbox for one run of an agent, which starts in its folder. Throws a Refusal if there can be none. */
export async function confine(run: Confinement): Promise<Confined> {
  const status = await sandboxStatus();
  if (!status.usable) throw sandboxRefusals.sandbox_unavailable({ advice: status.advice });
  const places = placesFor(run);
  const folder = new PrivateFolder(places);
  try {
    const { view, program } = viewFor(run, places, folder.furnish(run));
    // Not what lies in the run's HOME, where it could plant a shell for its runtime to start the hook with.
    const path = searchPath().filter((entry) => !view.at(entry)?.source);
    const variables = { HOME: places.user, TMPDIR: "/tmp", PATH: path.join(delimiter) };
    const options = [
      ...view.toBubblewrap(),
      ...Object.entries(variables).flatMap((variable) => ["--setenv", ...variable]),
      "--chdir",
      places.layout.ownFolder,
    ];

    const broken = new AbortController();
    const stopWatching = watchReplaced(view.restrictions(), (path) =>
      broken.abort(sandboxRefusals.protected_file_replaced({ path })),
    );
    const timer = setInterval(() => folder.refresh(), REFRESH_MS).unref();
    return {
      command: launcher(status.tools, options, [program, ...run.command.slice(1)]),
      broken: broken.signal,
      cleanUp() {
        stopWatching();
        clearInterval(timer);
        folder.refresh();
        return folder.remove();
      },
    };
  } catch (error) {
    await folder.remove();
    throw error;
  }
}
