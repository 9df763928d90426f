import { isDeepStrictEqual } from "node:util";
import { lazy } from "@/lib/common/collections";
import type { Snapshot } from "@/lib/home/snapshot";
import { planOrgReplacement, planSteps } from "@/lib/home/steps/plan";
import { rehearseStep } from "@/lib/home/steps/run";
import type { Step } from "@/lib/home/steps/step";
import { toJson } from "@/lib/home/toml/json";
import { trashName } from "@/lib/home/trash";
import type { Edit } from "@/lib/policy/edits";
import { impactOf, type Impact } from "@/lib/policy/impact";
import { differingFields } from "@/lib/policy/mirror";
import { compareReach, type Reach } from "@/lib/policy/reach";
import { policyNotices } from "../grants/named-departments";
import { checkGuardrails } from "../guardrails/gate";
import type { Context } from "../operation";
import { revisionOf } from "../revision";
import type { Runtime } from "../runtime";
import { authorizeEdits } from "./authorize-edits";
import { conflictsOf } from "./conflicts";
import { faultsOf, outcomeOf, type Outcome } from "./outcome";
import type { Notice, Plan, Proposal } from "./proposal";
import { changeRefusals } from "./refusals";
import { stoppedWorkNotices } from "./stopped-work";

/** A change that has passed every check, and is ready to be shown or written. */
export type Prepared = Proposal & {
  notices: Notice[];
  snapshot: Snapshot;
  outcome: Outcome;
  reach: () => { before: Reach; after: Reach };
  impact: Impact;
  steps: Step[];
  /** Names exactly these edits, so that a save can insist on what was reviewed. */
  fingerprint: string;
};

const NO_IMPACT: Impact = { gained: 0, lost: 0, gained_groups: [], lost_groups: [] };

/** The first half of every change: authorize, validate the whole result, work out the impact. Writes nothing. */
export async function prepare(context: Context, plan: Plan): Promise<Prepared> {
  const { runtime } = context;
  const snapshot = runtime.home.snapshot();
  const proposal = await plan(snapshot);
  const { orgText } = proposal;
  const asked = proposal.edits.filter(({ before, after }) => !isDeepStrictEqual(before, after));
  await authorizeEdits(context, snapshot, asked);

  const outcome = outcomeOf(snapshot, { edits: asked, orgText });
  const reach = lazy(() => compareReach(snapshot.layout(), outcome));
  const changesReach = orgText !== undefined || asked.some(affectsDecisions);
  // A replacement brings back what was there, faults and all; doctor reports those.
  if (orgText === undefined) {
    const conflicts = conflictsOf(runtime.home, snapshot, asked);
    if (conflicts.length > 0) throw changeRefusals.conflict({ conflicts });
    const [fault] = faultsOf(snapshot, outcome, asked);
    if (fault) throw fault;
    if (changesReach) await checkGuardrails(context, reach());
  }

  const edits = asked.map((edit) => withWayBack(snapshot, edit));
  const { steps, skippedMirrors } =
    orgText === undefined
      ? planSteps(runtime.dir, edits, outcome.org?.rows ?? new Map())
      : { steps: planOrgReplacement(orgText), skippedMirrors: [] };
  for (const step of steps) rehearseStep(runtime.dir, step);
  const impact = changesReach ? impactOf(reach().before, reach().after) : NO_IMPACT;
  // These can name what is hidden from a manager.
  const forAdmins = context.actor.role === "admin" ? await sideEffects(runtime, asked, impact, reach) : [];
  return {
    ...proposal,
    edits,
    notices: [
      ...(proposal.notices ?? []),
      ...forAdmins,
      ...skippedMirrors.map(mirrorSkipped),
      ...(changesReach && isFrozen(outcome) ? [IMPACT_DEFERRED] : []),
    ],
    snapshot,
    outcome,
    reach,
    impact,
    steps,
    fingerprint: revisionOf(asked),
  };
}

/** What a change does beyond who may delegate to whom. */
async function sideEffects(
  runtime: Runtime,
  edits: Edit[],
  impact: Impact,
  reach: Prepared["reach"],
): Promise<Notice[]> {
  const stopped = impact.lost > 0 ? await stoppedWorkNotices(runtime.db, reach()) : [];
  return [...policyNotices(runtime, edits), ...stopped];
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

function affectsDecisions(edit: Edit): boolean {
  if (edit.type === "field") return edit.field !== "display_name";
  return edit.type === "setting" ? edit.key === "policy" : ["pair", "row", "folder"].includes(edit.type);
}

function isFrozen({ rules, org }: Outcome): boolean {
  return rules.policy === null || (org === null && rules.policy !== "open");
}

const IMPACT_DEFERRED: Notice = {
  code: "impact_deferred",
  text: {
    en: "Nobody may delegate while config.toml or org.toml is broken, so who gains and loses by this shows only once that is repaired.",
    zh: "config.toml 或 org.toml 有問題時，所有人都不能委派，因此這項變更的影響要等修復之後才會出現。",
  },
};

function mirrorSkipped(id: string): Notice {
  return {
    code: "mirror_skipped",
    text: {
      en: `The agent.toml of ${id} is unreadable, so its copy of the placement stays as it is.`,
      zh: `${id} 的 agent.toml 無法讀取，其中的主管與部門副本維持不變。`,
    },
  };
}
