import { homedir } from "node:os";

/** How another process sees the machine. In a sandbox, its `/tmp` and `~` are not this process's. */
export type Viewpoint = {
  /** Where its `/` can be reached from here, or "" if that is this process's too. */
  root: string;
  /** As it knows itself. */
  pid: string;
  cwd: string;
  env: Record<string, string>;
};

let borrowed: Viewpoint | undefined;

/** Has paths and variables mean what they do to another process. It holds for the whole of this one, so one at a time. */
export async function seeingAs<Result>(viewpoint: Viewpoint, work: () => Promise<Result>): Promise<Result> {
  borrowed = viewpoint;
  try {
    return await work();
  } finally {
    borrowed = undefined;
  }
}

export function borrowedViewpoint(): Viewpoint | undefined {
  return borrowed;
}

export function variables(): Readonly<Record<string, string | undefined>> {
  return borrowed?.env ?? process.env;
}

export function userFolder(): string {
  return borrowed?.env.HOME || homedir();
}

export function workingFolder(): string {
  return borrowed?.cwd ?? process.cwd();
}
