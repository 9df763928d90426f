import { handOverForbidsIn } from "@/lib/cedar/hand-over-forbids";
import { lazy } from "@/lib/common/collections";
import { number } from "@/lib/common/number";
import { count } from "@/lib/common/text";
import { isGone } from "@/lib/home/agent-file";
import { inactiveIn, layoutOf, worldOf, type Assumptions, type OrgState } from "@/lib/home/org-state";
import type { Snapshot } from "@/lib/home/snapshot";
import { decide, type World } from "@/lib/policy/decide";
import type { Edit } from "@/lib/policy/edits";
import { impactOf, type Impact } from "@/lib/policy/impact";
import { compareReach, type Reach } from "@/lib/policy/reach";
import { stateAfter, type Outcome } from "./outcome";
import type { Notice } from "./proposal";

type Sides<Value> = { before: Value; after: Value };

export type ChangeImpact = Impact & {
  /** The further routes that are gained and lost once paused agents are resumed. */
  on_resuming: Pick<Impact, "gained" | "lost">;
};

const NO_IMPACT: ChangeImpact = {
  gained: 0,
  lost: 0,
  gained_groups: [],
  lost_groups: [],
  on_resuming: { gained: 0, lost: 0 },
};

/** What a change does to who may delegate to whom. Each part is worked out when it is first asked for. */
export class Effects {
  /** False if no decision on a hand-over can differ. */
  readonly affectsRoutes: boolean;
  readonly states: () => Sides<OrgState>;
  readonly worlds = lazy(() => ({ before: worldOf(this.states().before), after: worldOf(this.states().after) }));
  readonly #reach = new Map<string, Sides<Reach>>();
  readonly #measured = lazy(() => this.#measure());

  constructor(dir: string, snapshot: Snapshot, outcome: Outcome, edits: readonly Edit[], replacesOrg: boolean) {
    this.affectsRoutes = replacesOrg || edits.some(affectsRoutes);
    this.states = lazy(() => {
      const before = snapshot.state();
      return { before, after: stateAfter(dir, snapshot, before, outcome, edits) };
    });
  }

  reach({ resumed = false, forbids = "countable" }: Assumptions = {}): Sides<Reach> {
    const { before, after } = this.states();
    // Most orgs have nobody paused and no such forbid, and then one comparison serves for all.
    const assumed = {
      resumed: resumed && this.#hasPaused(),
      forbids: [before, after].some(hasPassingBans) ? forbids : "countable",
    };
    const key = JSON.stringify(assumed);
    if (!this.#reach.has(key)) this.#reach.set(key, compareReach(layoutOf(before, assumed), layoutOf(after, assumed)));
    return this.#reach.get(key)!;
  }

  /** Whether one may hand work to another now, and may not after the change. */
  closes(sender: string, target: string): boolean {
    const allows = (world: World): boolean => decide(world, sender, target, { mayBeSelf: true }).allowed;
    return this.affectsRoutes && allows(this.worlds().before) && !allows(this.worlds().after);
  }

  get impact(): ChangeImpact {
    return this.#measured().impact;
  }

  /** Equal for two changes that open and close the very same routes. */
  get signature(): unknown {
    return this.#measured().signature;
  }

  /** What the totals alone do not say. */
  notices(): Notice[] {
    if (!this.affectsRoutes) return [];
    const { gained, lost } = this.impact.on_resuming;
    return [
      ...(gained + lost > 0 ? [onResuming(gained, lost)] : []),
      ...(isFrozen(this.states().after) ? [IMPACT_DEFERRED] : []),
    ];
  }

  readonly #hasPaused = lazy(() =>
    Object.values(this.states()).some((state) => inactiveIn(state).some((id) => !isGone(state.statusOf(id)!))),
  );

  #measure(): { impact: ChangeImpact; signature: unknown } {
    if (!this.affectsRoutes) return { impact: NO_IMPACT, signature: null };
    const measure = ({ before, after }: Sides<Reach>): ReturnType<typeof impactOf> => impactOf(before, after);
    const { checksum, ...now } = measure(this.reach());
    const later = this.#hasPaused() ? measure(this.reach({ resumed: true })) : { ...now, checksum };
    const on_resuming = { gained: Math.max(0, later.gained - now.gained), lost: Math.max(0, later.lost - now.lost) };
    return {
      impact: { ...now, on_resuming },
      signature: [now.gained, now.lost, checksum, on_resuming, later.checksum],
    };
  }
}

const BESIDE_ROUTES = new Set<Edit["type"]>(["tools", "mirror", "guardrail", "option", "secret_option"]);

function affectsRoutes(edit: Edit): boolean {
  if (edit.type === "field") return edit.field === "reports_to" || edit.field === "department";
  return edit.type === "setting" ? edit.key === "policy" : !BESIDE_ROUTES.has(edit.type);
}

function hasPassingBans(state: OrgState): boolean {
  const set = state.policies.forbidding();
  return !set || handOverForbidsIn(set).some(({ policy }) => policy.facts.length > 0);
}

function isFrozen({ rules, org, policies }: OrgState): boolean {
  return rules.policy === null || (org === null && rules.policy !== "open") || !policies.forbidding();
}

const IMPACT_DEFERRED: Notice = {
  code: "impact_deferred",
  text: {
    en: "Nobody may delegate while config.toml, org.toml or the Cedar policies are broken, so who gains and loses by this shows only once that is repaired.",
    zh: "config.toml、org.toml 或權限政策有問題時，所有人都不能委派，因此這項變更的影響要等修復之後才會出現。",
  },
};

function onResuming(gained: number, lost: number): Notice {
  return {
    code: "impact_on_resuming",
    text: {
      en: `Once the employees that are paused or inactive are back, this also opens ${count(gained, "route")} and closes ${number(lost)}.`,
      zh: `暫停或未啟用的 AI 員工恢復後，這項變更還會新增 ${number(gained)} 條路徑、失去 ${number(lost)} 條。`,
    },
  };
}
