import type { Refusal } from "@/lib/common/refusal";
import { agentFile } from "@/lib/files/paths";
import { isLoss } from "@/lib/home/expected-file";
import type { Home } from "@/lib/home/home";
import type { Snapshot } from "@/lib/home/snapshot";
import type { SuspensionCause } from "@/lib/home/suspension";

export type LostFile = { file: string; agent?: string; problem: Refusal };

/** The files that are missing, empty or cut short. A missing org.toml is not among them: it has to be replaced. */
export function lostFiles(home: Home, snapshot: Snapshot): LostFile[] {
  const shared = home.expectedFiles().map((one) => ({ file: one.file, problem: one.current().problem }));
  const own = [...snapshot.agents().values()]
    .filter(({ status }) => status === "unreadable" || status === "suspended")
    .map(({ id }) => ({ file: agentFile(id), agent: id, problem: snapshot.profile(id).problem }));
  return [...shared, ...own].filter((found): found is LostFile => isLoss(found.problem));
}

/** `since` is null until a server or a change has recorded it. */
export type Suspended = { id: string; cause: SuspensionCause; since: string | null; can_resume: boolean };

export function suspendedAgents(snapshot: Snapshot): Suspended[] {
  const { placed, suspended } = snapshot.seen;
  return [...new Set([...suspended.keys(), ...placed])].flatMap((id) => {
    const cause = snapshot.suspensionOf(id);
    if (!cause) return [];
    const can_resume = snapshot.org !== null && snapshot.has(id) && !snapshot.profile(id).problem;
    return { id, cause, since: suspended.get(id)?.since ?? null, can_resume };
  });
}
