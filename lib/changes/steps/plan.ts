import { groupBy } from "@/lib/common/collections";
import { agentFile, agentFolder, FILES } from "@/lib/files/paths";
import { readText } from "@/lib/files/read-text";
import { attempt, orThrow } from "@/lib/files/watched";
import { renderAgentFile } from "@/lib/home/agent-file";
import { CONFIG_PATHS } from "@/lib/home/config-file";
import { settingsOf } from "@/lib/home/settings-file";
import {
  isDescription,
  ofType,
  type Edit,
  type FolderEdit,
  type OptionEdit,
  type PairEdit,
  type SettingEdit,
} from "@/lib/policy/edits";
import { PLACEMENT_FIELDS, UNPLACED, type Rows } from "@/lib/policy/org";
import { readPolicy } from "@/lib/policy/rules";
import { toJson } from "@/lib/toml/json";
import { parseToml, valueAt } from "@/lib/toml/parse";
import { renderKey } from "@/lib/toml/render";
import type { Step, ValueChange } from "./step";

type Wanted = Omit<ValueChange, "before">;
export type StepPlan = {
  steps: Step[];
  /** Agents whose mirror stays as it is, since their file is broken. */
  skippedMirrors: string[];
};

/**
 * Turns edits into steps, ordered so that a crash between any two leaves no more access than before or after:
 * config.toml takes away, folders go to the trash, org.toml, the agents' files, and last config.toml gives.
 */
export function planSteps(dir: string, edits: readonly Edit[], rowsAfter: Rows): StepPlan {
  const folders = ofType(edits, "folder");
  const { steps: agentSteps, skippedMirrors } = agentFileSteps(
    dir,
    edits.filter((edit) => !isDescription(edit)),
  );
  const middle: Step[] = [
    ...folders
      .filter(({ after }) => !after)
      .map(({ id, trash }): Step => ({ op: "move", file: agentFolder(id), to: `${FILES.trash}/${trash}` })),
    ...tomlStep(dir, FILES.org, orgValues(edits, rowsAfter)),
    ...folders.flatMap((edit) => arrivalSteps(edit, rowsAfter)),
    ...agentSteps,
    ...tomlStep(
      dir,
      FILES.descriptions,
      edits.filter(isDescription).map(({ id, after }) => ({ path: [id], after: after || null })),
    ),
    ...settingsStep(dir, ofType(edits, "option")),
    ...ofType(edits, "policies").map(({ before, after }): Step => ({
      op: "write",
      file: FILES.policies,
      before,
      text: after,
    })),
  ];
  const config = [...ofType(edits, "setting"), ...ofType(edits, "pair")];
  if (middle.length === 0) return { steps: configStep(dir, config), skippedMirrors };
  const [giving, taking] = [config.filter(givesAccess), config.filter((edit) => !givesAccess(edit))];
  return { steps: [...configStep(dir, taking), ...middle, ...configStep(dir, giving)], skippedMirrors };
}

const OPENNESS = [null, "none", "hierarchy", "department", "open"];

function givesAccess(edit: SettingEdit | PairEdit): boolean {
  if (edit.type === "pair") return edit.after;
  if (edit.key !== "policy") return edit.after === (edit.key === "a2a_trusted");
  return OPENNESS.indexOf(readPolicy(edit.after)) > OPENNESS.indexOf(readPolicy(edit.before));
}

function configStep(dir: string, edits: readonly Edit[]): Step[] {
  const values = ofType(edits, "setting").map(({ key, after }) => ({ path: CONFIG_PATHS[key], after }));
  return tomlStep(dir, FILES.config, values, ofType(edits, "pair"));
}

/** A named table goes with its last key, since an empty one is no mapping. */
function settingsStep(dir: string, edits: readonly OptionEdit[]): Step[] {
  if (edits.length === 0) return [];
  const { written } = orThrow(settingsOf(dir));
  const values = [...groupBy(edits, ({ path }) => renderKey(path.slice(0, -1))).values()].flatMap(
    (own): ValueChange[] => {
      const table = own[0]!.path.slice(0, -1);
      const keys = Object.keys(valueAt(written, table) ?? {});
      const isEmptied = table.length > 0 && own.length === keys.length && own.every(({ after }) => after === null);
      // What the table held is told from the edits, so that a secret which is added this very moment is never read.
      const held = Object.fromEntries(own.map((edit) => [edit.path.at(-1)!, edit.before]));
      return isEmptied
        ? [{ path: table, before: held, after: null }]
        : own.map(({ path, before, after }) => ({ path, before, after }));
    },
  );
  return [{ op: "toml", file: FILES.settings, values, pairs: [] }];
}

function orgValues(edits: readonly Edit[], rowsAfter: Rows): Wanted[] {
  const fields = ofType(edits, "field").filter(({ id, field }) => field in (rowsAfter.get(id) ?? {}));
  return [
    ...ofType(edits, "row").map(({ id, after, others }) => ({
      path: ["agents", id],
      after: after && { ...after, ...others },
    })),
    ...fields.map(({ id, field, after }) => ({ path: ["agents", id, field], after })),
  ];
}

function arrivalSteps({ id, after, trash }: FolderEdit, rowsAfter: Rows): Step[] {
  if (!after) return [];
  if (trash) return [{ op: "move", file: `${FILES.trash}/${trash}`, to: agentFolder(id) }];
  const text = renderAgentFile(id, after, rowsAfter.get(id) ?? UNPLACED);
  return [{ op: "write", file: agentFile(id), before: null, text }];
}

function agentFileSteps(dir: string, edits: readonly Edit[]): StepPlan {
  const comingOrGoing = new Set(ofType(edits, "folder").map(({ id }) => id));
  const inPlace = edits.filter((edit) => "id" in edit).filter(({ id }) => !comingOrGoing.has(id));
  const plan: StepPlan = { steps: [], skippedMirrors: [] };
  for (const [id, own] of groupBy(inPlace, (edit) => edit.id)) {
    const { value, problem } = attempt(() => tomlStep(dir, agentFile(id), own.flatMap(agentValues), [], false));
    // An agent must not be able to pin itself in place by breaking its own file.
    const onlyPlacement = own.every(
      (edit) => edit.type === "row" || (edit.type === "field" && edit.field !== "display_name"),
    );
    if (!problem) plan.steps.push(...value);
    else if (onlyPlacement) plan.skippedMirrors.push(id);
    else throw problem;
  }
  return plan;
}

function agentValues(edit: Edit): Wanted[] {
  if (edit.type === "field") return [{ path: ["agent", edit.field], after: edit.after }];
  if (edit.type === "status") return [{ path: ["agent", "status"], after: edit.after }];
  if (edit.type === "tools") return [{ path: ["capabilities", edit.field], after: edit.after }];
  if (edit.type !== "row" && edit.type !== "mirror") return [];
  const placement = edit.type === "row" ? (edit.after ?? edit.claimed) : edit.after;
  return placement ? PLACEMENT_FIELDS.map((key) => ({ path: ["agent", key], after: placement[key] })) : [];
}

function tomlStep(dir: string, file: string, wanted: Wanted[], pairs: PairEdit[] = [], mayCreate = true): Step[] {
  if (wanted.length + pairs.length === 0) return [];
  const text = readText(dir, file);
  if (text === null && !mayCreate) return [];
  const table = parseToml(file, text ?? "");
  const values = wanted
    .map(({ path, after }) => ({ path, before: toJson(valueAt(table, path)), after }))
    .filter(({ before, after }) => before !== after);
  return values.length + pairs.length > 0 ? [{ op: "toml", file, values, pairs }] : [];
}

/** Puts a whole new org.toml in place, keeping a copy of whatever was there. */
export function planOrgReplacement(text: string): Step[] {
  const keepAs = `${FILES.org}.broken-${new Date().toISOString().replaceAll(/[-:.]/g, "")}`;
  return [
    { op: "write", file: FILES.org, before: null, text, keepAs },
    { op: "write", file: FILES.seeded, before: null, text: "" },
  ];
}
