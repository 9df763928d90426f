import { isDeepStrictEqual } from "node:util";
import type { Context } from "@/lib/core/operation";
import { revisionOf } from "@/lib/core/revision";
import type { Snapshot } from "@/lib/home/snapshot";
import { trashName } from "@/lib/home/trash";
import type { Edit } from "@/lib/policy/edits";
import { differingFields } from "@/lib/policy/mirror";
import { toJson } from "@/lib/toml/json";
import { authorizeEdits } from "./authorize-edits";
import { conflictsOf } from "./conflicts";
import { Effects } from "./effects";
import { changeHooks } from "./hooks";
import { faultsOf, outcomeOf, type Outcome } from "./outcome";
import type { Notice, Planner, Proposal } from "./proposal";
import { changeRefusals } from "./refusals";
import { planOrgReplacement, planSteps } from "./steps/plan";
import { rehearseStep } from "./steps/run";
import type { Step } from "./steps/step";

/** A change that has passed every check, and is ready to be shown or written. */
export type Prepared = Proposal & {
  notices: Notice[];
  snapshot: Snapshot;
  outcome: Outcome;
  effects: Effects;
  steps: Step[];
  /** Names exactly these edits and what they do, so that a save can insist on what was reviewed. */
  fingerprint: string;
};

/** The first half of every change: authorize, validate the whole result, work out the impact. Writes nothing. */
export async function prepare(context: Context, plan: Planner): Promise<Prepared> {
  const { instance } = context;
  const snapshot = instance.home.snapshot();
  const proposal = await plan(snapshot);
  const { orgText } = proposal;
  const asked = proposal.edits.filter(({ before, after }) => !isDeepStrictEqual(before, after));
  await authorizeEdits(context, snapshot, asked);

  const outcome = outcomeOf(snapshot, { edits: asked, orgText });
  const effects = new Effects(instance.dir, snapshot, outcome, asked, orgText !== undefined);
  // A replacement brings back what was there, faults and all; doctor reports those.
  if (orgText === undefined) {
    const conflicts = await conflictsOf(instance, snapshot, asked);
    if (conflicts.length > 0) throw changeRefusals.conflict({ conflicts });
    const [fault] = faultsOf(snapshot, outcome, asked);
    if (fault) throw fault;
  }
  const pending = { snapshot, edits: asked, effects, restoresOrg: orgText !== undefined };
  for (const hooks of changeHooks()) await hooks.check?.(context, pending);

  const edits = asked.map((edit) => withWayBack(snapshot, edit));
  const { steps, skippedMirrors } =
    orgText === undefined
      ? planSteps(instance.dir, edits, outcome.org?.rows ?? new Map())
      : { steps: planOrgReplacement(orgText), skippedMirrors: [] };
  for (const step of steps) rehearseStep(instance.dir, step);
  const forAdmins: Notice[] = [];
  if (context.actor.role === "admin")
    for (const hooks of changeHooks()) forAdmins.push(...((await hooks.notices?.(context, pending)) ?? []));
  return {
    ...proposal,
    edits,
    notices: [...(proposal.notices ?? []), ...forAdmins, ...skippedMirrors.map(mirrorSkipped), ...effects.notices()],
    snapshot,
    outcome,
    effects,
    steps,
    fingerprint: revisionOf([asked.map(timeless), effects.signature, forAdmins]),
  };
}

/** A new guardrail is stamped when it is saved, which is later than its review. */
function timeless(edit: Edit): Edit {
  return edit.type === "guardrail" && edit.after ? { ...edit, after: { ...edit.after, created_at: "" } } : edit;
}

/** Adds what an undo will need and the edit's own two sides do not hold. */
function withWayBack(snapshot: Snapshot, edit: Edit): Edit {
  if (edit.type === "folder" && !edit.after) return { ...edit, trash: trashName(edit.id) };
  if (edit.type !== "row") return edit;
  if (!edit.after) {
    const others = snapshot.orgFile.value?.othersIn(edit.id).map(([key, value]) => [key, toJson(value)]) ?? [];
    return { ...edit, others: others.length > 0 ? Object.fromEntries(others) : undefined };
  }
  const claimed = snapshot.profile(edit.id).value?.mirror;
  return claimed && differingFields(edit.after, claimed).length > 0 ? { ...edit, claimed } : edit;
}

function mirrorSkipped(id: string): Notice {
  return {
    code: "mirror_skipped",
    text: {
      en: `The agent.toml of ${id} is unreadable, so its copy of the placement stays as it is.`,
      zh: `${id} 的 agent.toml 無法讀取，其中的主管與部門副本維持不變。`,
    },
  };
}
