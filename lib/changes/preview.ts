import * as z from "zod";
import { boundAgent } from "@/lib/core/actor";
import { jsonInQuery } from "@/lib/core/json-in-query";
import type { Context } from "@/lib/core/operation";
import type { Edit } from "@/lib/policy/edits";
import { pairsOnlyIn, type Group } from "@/lib/policy/impact";
import type { Pair } from "@/lib/policy/rules";
import { agentsVisibleTo } from "@/lib/visibility";
import type { ChangeImpact } from "./effects";
import type { Prepared } from "./prepare";
import type { Notice } from "./proposal";
import { replayOf, type Replay } from "./replay";
import { diffOf, type FileDiff } from "./steps/diff";

const SHOWN = { edits: 200, files: 20, lines: 200 };

/** Asks a dry run for the pairs behind a total or, with `from` and `to`, behind one group. */
const namesFields = z.strictObject({
  side: z.enum(["gained", "lost"]),
  from: z.string().optional(),
  to: z.string().optional(),
  limit: z.number().int().min(1).max(5000).default(100),
});
type NamesQuery = z.output<typeof namesFields>;
// An upload's options travel in the query string.
export const namesQuery = jsonInQuery(namesFields);

export type Worded = { code: string; message: string };

export type Preview = {
  dry_run: true;
  impact: ChangeImpact & { names?: Pair[] };
  /** The first of `edit_count`. */
  edits: Edit[];
  edit_count: number;
  /** The first of `file_count`, each with its first lines. */
  diff: (FileDiff & { more_lines: number })[];
  file_count: number;
  notices: Worded[];
  replay: Replay | null;
  /** Send it back as `reviewed` to save exactly this. */
  fingerprint: string;
};

export function word({ t }: Pick<Context, "t">, notices: readonly Notice[]): Worded[] {
  return notices.map(({ code, text }) => ({ code, message: t(text) }));
}

export async function previewOf(context: Context, prepared: Prepared, names?: NamesQuery): Promise<Preview> {
  const { edits, steps, fingerprint } = prepared;
  const diff = steps.slice(0, SHOWN.files).map(diffOf);
  return {
    dry_run: true,
    impact: { ...visibleImpact(context, prepared), names: names && namePairs(context, prepared, names) },
    edits: edits.slice(0, SHOWN.edits),
    edit_count: edits.length,
    diff: diff.map((file) => ({
      ...file,
      lines: file.lines.slice(0, SHOWN.lines),
      more_lines: Math.max(0, file.lines.length - SHOWN.lines),
    })),
    file_count: steps.length,
    notices: word(context, prepared.notices),
    replay: await replayOf(context, prepared),
    fingerprint,
  };
}

/** A manager gets the true totals, but no group that would name a department in which they see nobody. */
function visibleImpact({ actor }: Context, { effects: { impact }, snapshot, outcome }: Prepared): ChangeImpact {
  if (boundAgent(actor) === undefined) return impact;
  const visible = snapshot.ids().filter(agentsVisibleTo(actor, snapshot.forLists()));
  const departments = new Set(visible.flatMap((id) => [snapshot.org?.departmentOf(id), outcome.org?.departmentOf(id)]));
  const isVisible = ({ from, to }: Group): boolean => departments.has(from) && departments.has(to);
  return {
    ...impact,
    gained_groups: impact.gained_groups.filter(isVisible),
    lost_groups: impact.lost_groups.filter(isVisible),
  };
}

function namePairs({ actor }: Context, { effects, snapshot }: Prepared, { side, from, to, limit }: NamesQuery): Pair[] {
  const { before, after } = effects.reach();
  const [state, other] = side === "gained" ? [after, before] : [before, after];
  const sees = agentsVisibleTo(actor, snapshot.forLists());
  const visible = state.numbering.ids.map((id) => sees(id));
  const within = (department?: string) => (agent: number) =>
    visible[agent]! && (department === undefined || state.department[agent] === department);
  return pairsOnlyIn(state, other, { sender: within(from), target: within(to) }, limit);
}
