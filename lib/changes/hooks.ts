import type { Instance } from "@/lib/core/instance";
import type { Context } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit } from "@/lib/policy/edits";
import type { Db } from "@/lib/store/store";
import type { Effects } from "./effects";
import type { Notice } from "./proposal";

/** A change that is valid in itself, and not yet written. */
export type PendingChange = {
  snapshot: Snapshot;
  edits: readonly Edit[];
  effects: Effects;
  /** It puts back a whole org.toml, faults and all, which `edits` only describe. */
  restoresOrg: boolean;
};

/** The agents and departments that some rule names. */
export type Governed = { agents?: Iterable<string>; departments?: Iterable<string> };

/** What one feature adds to every change, whichever feature makes it. */
export type ChangeHooks = {
  /** Throws a refusal if the change may not be made. */
  check?(context: Context, change: PendingChange): void | Promise<void>;
  /** For an admin's review, which pins them. They may name what is hidden from a manager. */
  notices?(context: Context, change: PendingChange): Notice[] | Promise<Notice[]>;
  /** What only an admin may take over, join or leave. */
  governs?(instance: Instance): Governed | Promise<Governed>;
  /** Ends what a removed agent held, in a transaction before the removal is recorded. A crash may repeat it. */
  endAccess?(db: Db, agent: string, at: string): Promise<void>;
};

let installed: readonly ChangeHooks[] | undefined;

export function installChangeHooks(hooks: readonly ChangeHooks[]): void {
  installed = hooks;
}

/** A process that has not installed them makes no change at all, rather than one that skips a guardrail. */
export function changeHooks(): readonly ChangeHooks[] {
  if (!installed) throw new Error("Import lib/operations/change-hooks before making a change.");
  return installed;
}
