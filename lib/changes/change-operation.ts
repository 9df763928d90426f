import * as z from "zod";
import { LIMITS } from "@/lib/common/limits";
import { storableText } from "@/lib/common/storable-text";
import { flag, type Context, type Operation } from "@/lib/core/operation";
import type { Snapshot } from "@/lib/home/snapshot";
import { ofType, type Edit } from "@/lib/policy/edits";
import type { Impact } from "@/lib/policy/impact";
import { withHomeCaughtUp } from "./catch-up";
import { prepare } from "./prepare";
import { namesQuery, previewOf, word, type Preview, type Worded } from "./preview";
import type { Notice, Planner, Proposal } from "./proposal";
import { changeRefusals } from "./refusals";
import { writeChange } from "./write";

export const changeNote = storableText.trim().max(LIMITS.noteCharacters).optional();

/** What every change accepts beside its own fields. */
const changeOptions = z.strictObject({
  dry_run: flag,
  names: namesQuery.optional(),
  note: changeNote,
  reviewed: z.string().optional(),
});
type ChangeOptions = z.output<typeof changeOptions>;

export type Saved = {
  /** The history entry, or null if there was nothing to change. */
  change_id: number | null;
  impact: Pick<Impact, "gained" | "lost">;
  notices: Worded[];
};

/** The one way to change agents, placement, pairs, policy, guardrails or settings. `beforeWrite` runs once all checks have passed. */
export function saveChange(
  context: Context,
  plan: Planner,
  {
    note,
    reviewed,
    beforeWrite,
  }: Pick<ChangeOptions, "note" | "reviewed"> & { beforeWrite?: () => Promise<void> } = {},
): Promise<Saved> {
  return withHomeCaughtUp(context.instance, async () => {
    const prepared = await prepare(context, plan);
    if (reviewed !== undefined && reviewed !== prepared.fingerprint) throw changeRefusals.stale_review();
    await beforeWrite?.();
    const writes = prepared.steps.length + ofType(prepared.edits, "guardrail").length;
    const written = writes > 0 ? await writeChange(context, prepared, note) : undefined;
    return {
      change_id: written?.id ?? null,
      impact: { gained: prepared.effects.impact.gained, lost: prepared.effects.impact.lost },
      notices: word(context, [...prepared.notices, ...(written?.conflicts.map(overtaken) ?? [])]),
    };
  });
}

function overtaken(subject: string): Notice {
  return {
    code: "overtaken",
    text: {
      en: `Another program changed ${subject} at the same moment, and its version was kept.`,
      zh: `其他程式同時修改了 ${subject}，已保留對方的版本。`,
    },
  };
}

type OwnInput<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

type ChangeDefinition<Shape extends z.ZodRawShape, Result> = Omit<Operation, "input" | "run"> & {
  input: Shape;
  plan(context: Context, snapshot: Snapshot, input: OwnInput<Shape>): Proposal | Promise<Proposal>;
  beforeWrite?(context: Context, input: OwnInput<Shape>): Promise<void>;
  /** What to answer beside `Saved`, read after the save. `edits` are those of the plan. */
  reply?(context: Context, input: OwnInput<Shape>, edits: readonly Edit[]): Result | Promise<Result>;
};

export type ChangeOperation<Shape extends z.ZodRawShape, Result> = Pick<ChangeDefinition<Shape, Result>, "plan"> &
  Operation<z.ZodObject<Shape & typeof changeOptions.shape>, Preview | (Saved & Result)>;

/** Makes an operation of a plan. It gets dry runs, impact, notes, history and crash safety from the pipeline. */
export function changeOperation<Shape extends z.ZodRawShape, Result extends object = object>({
  input: shape,
  beforeWrite,
  reply,
  ...definition
}: ChangeDefinition<Shape, Result>): ChangeOperation<Shape, Result> {
  return {
    ...definition,
    input: z.strictObject({ ...shape, ...changeOptions.shape }),
    async run(context, parsed) {
      const input = parsed as OwnInput<Shape> & ChangeOptions;
      let proposal!: Proposal;
      const plan: Planner = async (snapshot) => (proposal = await definition.plan(context, snapshot, input));
      if (input.dry_run) return previewOf(context, await prepare(context, plan), input.names);
      const options = {
        note: input.note,
        reviewed: input.reviewed,
        beforeWrite: async () => beforeWrite?.(context, input),
      };
      const saved = await saveChange(context, plan, options);
      return { ...((await reply?.(context, input, proposal.edits)) as Result), ...saved };
    },
  };
}

/** Lets a client send back what it was given, without being refused for the fields that it cannot change. */
export function ignored<Key extends string>(...keys: Key[]): Record<Key, z.ZodOptional<z.ZodUnknown>> {
  return Object.fromEntries(keys.map((key) => [key, z.unknown().optional()])) as Record<
    Key,
    z.ZodOptional<z.ZodUnknown>
  >;
}
