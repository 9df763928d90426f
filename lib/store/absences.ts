import type { Generated } from "kysely";

/** What an agent was like when it was last seen whole. */
export type ImprintRow = {
  agent: string;
  imprint: string;
  /** The time, in digits, up to which folders in the trash with its id are those of earlier agents. */
  trashed: string;
  /** Set while it is suspended. */
  missing_since: string | null;
};

declare module "./tables" {
  interface Tables {
    imprints: ImprintRow;
    /** An earlier org.toml: the first `head` and last `tail` bytes of the next, around `middle` (deflated, base64). */
    org_versions: {
      id: Generated<number>;
      replaced_at: string;
      digest: string;
      agents: number;
      head: number;
      tail: number;
      middle: string;
    };
  }
}
