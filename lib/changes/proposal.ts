import type { Text } from "@/lib/common/text";
import type { Snapshot } from "@/lib/home/snapshot";
import type { Edit } from "@/lib/policy/edits";

/** Why a change was made. The history keeps these words, so a released one is never renamed. */
export type Action =
  | "save_delegation"
  | "change_settings"
  | "create_agent"
  | "update_agent"
  | "remove_agent"
  | "adopt_agent"
  | "set_capabilities"
  | "pause_agent"
  | "resume_agent"
  | "bulk_update"
  | "rename_department"
  | "load_sample"
  | "import_mirrors"
  | "restore_org"
  | "outside_edit"
  | "undo"
  | "sync"
  | "apply_fix"
  | "deploy_team"
  | "import_csv"
  | "approve_request"
  | "edit_policies"
  | "remove_pairs"
  | "create_guardrail"
  | "update_guardrail"
  | "delete_guardrail"
  | "edit_settings";

/** Something that was done differently from how it was asked, such as a repeated pair being dropped. */
export type Notice = { code: string; text: Text };

export type Proposal = {
  action: Action;
  /** At most one per value. One whose `before` no longer stands refuses the change as a conflict. */
  edits: Edit[];
  notices?: Notice[];
  /** The history entry that this reverses. */
  undoes?: number;
  /** A whole org.toml, to replace one that is missing or broken. `edits` then only describe it. */
  orgText?: string;
};

/** Works out a change. When saving it runs under the home's lock, so what it reads is what gets changed. */
export type Planner = (snapshot: Snapshot) => Proposal | Promise<Proposal>;
