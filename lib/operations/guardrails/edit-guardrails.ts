import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { changeNote, changeOperation, ignored } from "@/lib/changes/change-operation";
import { Refusal } from "@/lib/common/refusal";
import { storableText } from "@/lib/common/storable-text";
import { ADMINS, flag, type Context } from "@/lib/core/operation";
import { refusals } from "@/lib/core/refusals";
import { revisionOf } from "@/lib/core/revision";
import { agentResolver, unresolvedName } from "@/lib/home/resolve-name";
import type { Snapshot } from "@/lib/home/snapshot";
import { Draft } from "@/lib/operations/agents/draft";
import { agentRefusals } from "@/lib/operations/agents/refusals";
import { ofType, type Edit } from "@/lib/policy/edits";
import type { Guardrail, Party } from "@/lib/policy/guardrails";
import { fromColumns, nextGuardrailId, readGuardrails, toColumns, type StoredGuardrail } from "@/lib/store/guardrails";
import { rowId } from "@/lib/store/row-id";
import { judgeGuardrails, type JudgedGuardrail } from "./list-guardrails";
import { guardrailRefusals } from "./words";

const party = z.strictObject({
  type: z.enum(["agent", "department"]),
  name: storableText.regex(/\S/, "Must not be empty"),
});
const typedRule = z.strictObject({
  kind: z.enum(["never", "always"]),
  from: party,
  to: party,
  /** The reason for the rule, and so the note on the change too. */
  note: changeNote,
  /** Accepts a department that has nobody in it yet, which is otherwise taken for a typing mistake. */
  allow_empty: flag,
});

export const createGuardrail = changeOperation({
  route: "POST /api/guardrails",
  summary: "State that some agents never, or always, reach others",
  roles: ADMINS,
  status: 201,
  input: typedRule.shape,
  async plan({ instance, actor }, snapshot, typed) {
    const id = await nextGuardrailId(instance.db);
    const created = { created_at: new Date().toISOString(), created_by: actor.name };
    const after = fromColumns({ id, ...toColumns(resolveRule(snapshot, typed)), ...created });
    return { action: "create_guardrail", edits: [{ type: "guardrail", before: null, after }] };
  },
  reply: (context, _, edits) => judgeSaved(context, edits),
});

export const updateGuardrail = changeOperation({
  route: "PUT /api/guardrails/{id}",
  summary: "Replace a guardrail",
  roles: ADMINS,
  input: {
    ...typedRule.shape,
    id: rowId,
    revision: z.string(),
    ...ignored("created_at", "created_by", "state", "vacancy", "pairs", "breaking", "examples"),
    ...ignored("change_id", "impact", "notices"),
  },
  async plan(context, snapshot, typed) {
    const rule = resolveRule(snapshot, typed);
    const before = await requireGuardrail(context, typed.id);
    if (revisionOf(before) !== typed.revision) throw refusals.stale_revision({ current: before });
    return { action: "update_guardrail", edits: [{ type: "guardrail", before, after: { ...before, ...rule } }] };
  },
  reply: (context, _, edits) => judgeSaved(context, edits),
});

export const deleteGuardrail = changeOperation({
  route: "DELETE /api/guardrails/{id}",
  summary: "Delete a guardrail",
  roles: ADMINS,
  input: { id: rowId },
  plan: async (context, _, { id }) => ({
    action: "delete_guardrail",
    edits: [{ type: "guardrail", before: await requireGuardrail(context, id), after: null }],
  }),
  reply: (_, __, edits) => ofType(edits, "guardrail")[0]!.before!,
});

async function requireGuardrail({ instance }: Context, id: number): Promise<StoredGuardrail> {
  const rule = (await readGuardrails(instance.db)).find((other) => other.id === id);
  if (!rule) throw guardrailRefusals.guardrail_not_found({ id });
  return rule;
}

function judgeSaved({ instance }: Context, edits: readonly Edit[]): JudgedGuardrail {
  return judgeGuardrails(instance.home.snapshot(), [ofType(edits, "guardrail")[0]!.after!])[0]!;
}

function resolveRule(snapshot: Snapshot, typed: z.output<typeof typedRule>): Guardrail & { note: string } {
  const from = resolveParty(snapshot, typed.from, typed.allow_empty);
  const to = resolveParty(snapshot, typed.to, typed.allow_empty);
  if (from.type === "agent" && isDeepStrictEqual(from, to)) throw guardrailRefusals.guardrail_on_self();
  return { kind: typed.kind, from, to, note: typed.note ?? "" };
}

function resolveParty(snapshot: Snapshot, { type, name }: Party, allowEmpty: boolean): Party {
  if (type === "department") {
    const department = new Draft(snapshot).department(name);
    const isEmpty = snapshot.requireOrg().membersOf(department).length === 0;
    if (isEmpty && !allowEmpty) throw agentRefusals.unknown_department({ department });
    return { type, name: department };
  }
  const matches = agentResolver(snapshot)(name);
  if (matches.length === 1) return { type, name: matches[0]! };
  const { code, text } = unresolvedName(name, matches);
  throw new Refusal(code, 422, text, { name, matches });
}
