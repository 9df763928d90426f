import type { PairEdit } from "@/lib/policy/edits";
import type { Json } from "@/lib/policy/rules";

/** One value in a TOML file; null means that the key is absent. */
export type ValueChange = { path: string[]; before: Json; after: Json };

export type TomlStep = { op: "toml"; file: string; values: ValueChange[]; pairs: PairEdit[] };
/** `before` is null for a new file. With `keepAs`, whatever is there is first copied to that name. */
export type WriteStep = { op: "write"; file: string; before: string | null; text: string; keepAs?: string };
export type MoveStep = { op: "move"; file: string; to: string };

/**
 * One atomic action on one file. It says what it expects to find, so running it again after a crash is safe:
 * what is done is skipped, and what someone else has changed since is left alone and reported.
 */
export type Step = TomlStep | WriteStep | MoveStep;
